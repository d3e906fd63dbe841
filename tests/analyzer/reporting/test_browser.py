"""The report in headless Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from analyzer.operations import opening
from analyzer.operations.ingest import ingest_paths
from analyzer.operations.questions import Filters
from analyzer.operations.report import gather, report_html

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH, so the report was not tried in a browser")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="module")
def report(stored, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "report.html"
    with opening.reading(stored) as db:
        path.write_text(report_html(gather(db, Filters())))
    return path


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if the page logs, throws, opens a dialog or asks for anything."""
    noise, pages = [], []

    def open_page(path, **options):
        pages.append(page := browser.new_page(**options))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happening: noise.append(str(happening)))
        page.on("request", lambda request: request.url == path.as_uri() or noise.append(request.url))
        page.goto(path.as_uri())
        expect(page.locator(".chart > svg")).to_have_count(page.locator(".chart").count(), timeout=30_000)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert noise == []


def test_charts_draw_switch_units_and_have_tooltips(visit, report):
    page = visit(report, timezone_id="Pacific/Auckland")
    assert page.locator(".chart > svg").count() == 5
    assert page.locator("#nodes .mark-rect path").count() > 100
    page.get_by_role("button", name="GPU-hours").click()
    expect(page.locator("#trend svg")).to_contain_text("GPU-hours lost per day")
    page.locator("#trend .mark-rect path").first.hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("5 Jan 2026")


def test_search_finds_a_job_and_it_opens_to_its_evidence(visit, report):
    page = visit(report)
    page.get_by_role("searchbox").fill("zqada FileNotFound")
    expect(page.locator(".job")).to_have_count(1)
    page.get_by_role("button", name="720007").press("Enter")
    expect(page.locator(".explanation")).to_contain_text("slurm-720007.out:3")
    expect(page.locator(".explanation")).to_contain_text("<b>data</b>")
    expect(page.locator(".job")).to_contain_text("</script><img")
    assert page.locator("img").count() == 0 and page.evaluate("window.hacked") is None
    page.get_by_role("searchbox").fill("no such thing")
    expect(page.get_by_role("status")).to_have_text("No job on this page matches")


def test_a_phone_needs_no_sideways_scrolling(visit, report):
    page = visit(report, viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    page.get_by_role("searchbox").fill("720007")
    page.locator(".job").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_print_opens_every_table(visit, report):
    page = visit(report)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details").count() == page.locator("details[open]").count() > 5


def test_the_labs_job_named_with_a_script_stays_text(visit, tmp_path):
    with opening.scratch("UTC") as db:
        ingest_paths(db, [Path(__file__).parents[3] / "sample_logs/lab"])
        (tmp_path / "lab.html").write_text(report_html(gather(db, Filters())))
    page = visit(tmp_path / "lab.html")
    page.get_by_role("searchbox").fill("<script>")
    page.locator(".job").first.click()
    expect(page.locator(".job").first).to_contain_text("<script>")
    assert page.locator("main script:not([type])").count() == 0
