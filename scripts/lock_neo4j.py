"""Print the lock list of a Neo4j release: the checksum, size and Maven coordinate of each jar.

    python scripts/lock_neo4j.py 5.26.30 > wsigraph/graph/server/locks/5.26.30.txt

Maven must be installed. It chooses the versions and checks each jar against its published sum.
"""

import argparse
import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>wsigraph</groupId><artifactId>lock</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>5.24.0</version>
    </dependency>
  </dependencies>
</project>"""

LISTED_JAR = re.compile(
    r"(?P<name>[\w.-]+:[\w.-]+):jar(?P<classifier>:[\w.-]+)??:(?P<version>[\w.-]+)"
    r":(?:compile|runtime):(?P<path>.+?\.jar)"
)


def runtime_dependencies(version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        command = ["mvn", "--batch-mode", "--quiet", "--strict-checksums", "dependency:list"]
        options = ["includeScope=runtime", "outputAbsoluteArtifactFilename", "outputFile=list.txt"]
        command += [f"-D{option}" for option in options]
        subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr)
        return Path(folder, "list.txt").read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    jars = LISTED_JAR.finditer(runtime_dependencies(parser.parse_args().version))
    for jar in sorted(jars, key=lambda jar: jar[0]):
        content = Path(jar["path"]).read_bytes()
        coordinate = f"{jar['name']}:{jar['version']}{jar['classifier'] or ''}"
        print(hashlib.sha256(content).hexdigest(), len(content), coordinate)


if __name__ == "__main__":
    main()
