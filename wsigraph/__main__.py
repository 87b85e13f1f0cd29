from wsigraph.cli import main

main()
