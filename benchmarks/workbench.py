"""Time the workbench in Chromium: edits on 1,000 instances, and scrolling through 20,000.

    python -m benchmarks.workbench

Both lemmas come from the demo corpus. An edit is timed in the page, from its last key to the frame
that shows it as saved.
"""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.scratch import SPEECHES, run, scratch_server

ROUNDS = 7
PAUSE = 600  # ms between edits, as a quick person would leave

# The last key of each edit's keys sends it.
EDITS = {
    "send a line to a sense": ["2"],
    "send every line of a sense": ["]", "a", "2"],
    "choose an example": ["e"],
    "exclude a line": ["x"],
    "name": ["n", "z", "Enter"],
    "merge": ["]", "s", *"merge", "Enter", "2", "Enter"],
    "split": ["]", "s", *"split", "Enter"],
}

AWAIT_SAVED = """() => {
  const notice = document.getElementById("notice");
  let pressed;
  const note = (event) => { pressed = event.timeStamp; };
  addEventListener("keydown", note, { once: true, capture: true });
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!notice.textContent.startsWith("Saved")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(notice, { characterData: true, childList: true, subtree: true });
  });
}"""

SCROLL = """async (step) => {
  const lines = document.getElementById("lines");
  const times = [];
  for (let frame = 0; frame < 300; frame += 1) {
    lines.scrollTop = frame * step;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times;
}"""


@contextmanager
def workbench():
    command = [sys.executable, "-m", "wsigraph", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            page.set_default_timeout(300_000)
            yield page, json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()


def open_lemma(page, url, lemma):
    began = time.perf_counter()
    page.goto(f"{url}#/{lemma}")
    for part, selector in {"lines": f"h1:has-text('{lemma}')", "map": "#map .point"}.items():
        page.wait_for_selector(selector)
        print(f"{lemma}: {part} after {time.perf_counter() - began:.1f} s", flush=True)


def edit(page, keys):
    """The milliseconds until the edit is on the screen."""
    for key in keys[:-1]:
        page.keyboard.press(key)
    page.wait_for_timeout(PAUSE)
    page.evaluate(AWAIT_SAVED)
    page.keyboard.press(keys[-1])
    return page.evaluate("window.shown")


def edits(page, names, rounds):
    times = {name: [] for name in [*names, "undo"]}
    for _ in range(rounds):
        for name in names:
            times[name].append(edit(page, EDITS[name]))
            times["undo"].append(edit(page, ["u"]))
            page.keyboard.press("Escape")
    for name, own in times.items():
        print(f"| {name} | {np.median(own):.0f} | {max(own):.0f} |", flush=True)


def scrolling(page):
    for name, step in {"4 lines a frame": 104, "a new screen each frame": 1700}.items():
        frames = np.diff(page.evaluate(SCROLL, step))
        median, slow = np.percentile(frames, [50, 95])
        print(f"scrolling {name}: median frame {median:.1f} ms, 95th percentile {slow:.1f} ms")


def measure(small, large):
    with workbench() as (page, url):
        open_lemma(page, url, small)
        print("| edit | median, ms | slowest, ms |")
        edits(page, list(EDITS), ROUNDS)
        open_lemma(page, url, large)
        scrolling(page)
        edits(page, ["exclude a line"], 3)


def main():
    with scratch_server():
        run("induce", "interest", "--corpus", SPEECHES)
        run("induce", "have", "--sample", 20_000, "--edges", "chain,ice")
        measure("interest", "have")


if __name__ == "__main__":
    main()
