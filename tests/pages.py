"""Reading the page as a person does, in a report or in the workbench."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # a busy machine is slow, and only a failure waits this long


def watch(page):
    """The page's errors and the addresses that it asks for, as they come."""
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: requests.append(request.url))
    return problems, requests


def expect_lines(page, count, total):
    expect(page.locator("#matches")).to_have_text(f"{count} of {total} lines")


def draw_around(page, points):
    """Lasso the box that holds these points of the map."""
    boxes = points.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    left, top = (min(box[edge] for box in boxes) - 2 for edge in ("left", "top"))
    right, bottom = (max(box[edge] for box in boxes) + 2 for edge in ("right", "bottom"))
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in (right, top), (right, bottom), (left, bottom):
        page.mouse.move(*corner)
    page.mouse.up()
