"""The service on loopback: one text's latency, the page's lag behind an edit, and 16 clients."""

import argparse
import http.client
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.common import ROOT, Row, corpus, fill, save_result
from benchmarks.timing import READLEVEL
from readlevel.core.cores import usable_cores
from readlevel.evaluation.tables import Table

CLIENTS = 16

# From replacing the middle sentence to the first frame painted with the new assessment.
TIME_AN_EDIT = """(sentence) => new Promise((resolve) => {
    const view = document.querySelector("#write .assessment");
    const field = view.querySelector("textarea");
    const start = field.value.indexOf(". ", field.value.length / 2) + 2;
    field.setSelectionRange(start, field.value.indexOf(".", start) + 1);
    const observer = new MutationObserver(() => {
        if (view.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(view, { attributeFilter: ["aria-busy"] });
    const began = performance.now();
    document.execCommand("insertText", false, sentence);
})"""


class Server(NamedTuple):
    port: int
    pid: int

    def connect(self) -> closing[http.client.HTTPConnection]:
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30))

    def megabytes(self) -> float:
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return round(int(kilobytes) / 1024, 1)


class Texts:
    """Runs of words from the corpus, no two of which start at the same word."""

    def __init__(self) -> None:
        self._words = [word for row in corpus("cefr_texts") for word in row["text"].split()]
        starts = range(len(self._words) - 2000)
        self._starts = iter(random.Random(0).sample(starts, len(starts)))

    def take(self, words: int = 300) -> str:
        start = next(self._starts)
        return " ".join(self._words[start : start + words])


@contextmanager
def serving(model: str) -> Iterator[Server]:
    command = [*READLEVEL, "serve", "--port", "0", "--model", model]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            line = process.stderr.readline()
            if not (port := re.search(r"127\.0\.0\.1:(\d+)", line)):
                raise SystemExit(line + process.stderr.read())
            yield Server(int(port[1]), process.pid)
        finally:
            process.terminate()


@contextmanager
def browsing(server: Server, pixel_ratio: float = 1) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        size = {"width": 1240, "height": 900}
        page = browser.new_page(viewport=size, device_scale_factor=pixel_ratio, locale="en-US")
        page.goto(f"http://127.0.0.1:{server.port}")
        yield page


def assess(connection: http.client.HTTPConnection, text: str) -> bool:
    body, headers = json.dumps({"texts": [text]}).encode(), {"Content-Type": "application/json"}
    try:
        connection.request("POST", "/v1/assess", body, headers)
        response = connection.getresponse()
        response.read()
    except (OSError, http.client.HTTPException):
        connection.close()
        return False
    return response.status == 200


def for_at_most(seconds: float) -> Iterator[None]:
    """Yields once, and then until the time is up."""
    deadline = time.monotonic() + seconds
    yield
    while time.monotonic() < deadline:
        yield


def summary(milliseconds: list[float]) -> Row:
    ranked = sorted(milliseconds)
    return {
        "samples": len(ranked),
        "median_ms": round(statistics.median(ranked), 1),
        "p95_ms": round(ranked[int(0.95 * len(ranked))], 1),
    }


def latency(server: Server, texts: Texts, seconds: float) -> Row:
    times = []
    with server.connect() as connection:
        for _ in islice(for_at_most(seconds), 300):
            text, began = texts.take(), time.perf_counter()
            if not assess(connection, text):
                raise SystemExit("The server failed on a single request.")
            times.append(1000 * (time.perf_counter() - began))
    return summary(times)


def editing(server: Server, texts: Texts, seconds: float) -> Row:
    times = []
    with browsing(server) as page:
        for _ in islice(for_at_most(seconds), 30):
            with page.expect_response("**/v1/revise"):
                page.get_by_label("Your text").fill(texts.take(2000))
            page.wait_for_selector('#write [aria-busy="false"]')
            page.wait_for_timeout(100)
            times.append(page.evaluate(TIME_AN_EDIT, texts.take(15).replace(".", "") + "."))
    return summary(times)


def load(server: Server, texts: Texts, seconds: float) -> Row:
    def client() -> list[bool]:
        with server.connect() as connection:
            return [assess(connection, texts.take()) for _ in for_at_most(seconds)]

    memory, began = [server.megabytes()], time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client) for _ in range(CLIENTS)]
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(server.megabytes())
    elapsed = time.perf_counter() - began
    outcomes = [outcome for client in clients for outcome in client.result()]
    return {
        "clients": CLIENTS,
        "requests": len(outcomes),
        "errors": outcomes.count(False),
        "texts_per_second": round(sum(outcomes) / elapsed, 1),
        "server_megabytes": memory,
    }


def batch(model: str, texts: Texts, count: int) -> Row:
    """The command's rate once it has started, which is the harder one to match."""

    def seconds(rows: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "texts.jsonl"
            table.write_text(
                "".join(json.dumps({"text": texts.take()}) + "\n" for _ in range(rows))
            )
            command = [*READLEVEL, "score", str(table), "--model", model, "--format", "jsonl"]
            began = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            return time.perf_counter() - began

    start_up = seconds(1)
    rate = count / (seconds(count + 1) - start_up)
    return {
        "texts": count,
        "start_up_seconds": round(start_up, 2),
        "texts_per_second": round(rate, 1),
    }


def screenshot(server: Server) -> None:
    with browsing(server, pixel_ratio=1.5) as page:
        page.get_by_role("button", name="Try an example").click()
        page.wait_for_selector(".chart")
        page.get_by_label("Your text").blur()
        page.screenshot(path=ROOT / "docs" / "screenshot.png", full_page=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="how long the clients run")
    parser.add_argument("--model", default="default")
    parser.add_argument("--screenshot", action="store_true", help="only retake docs/screenshot.png")
    arguments = parser.parse_args()
    model, seconds = arguments.model, arguments.seconds
    with serving(model) as server:
        if arguments.screenshot:
            return screenshot(server)
        texts = Texts()
        result: Row = {"model": model, "cores": usable_cores(), "load_average": os.getloadavg()[0]}
        result["300_words"] = latency(server, texts, seconds / 4)
        result["edit_in_2000_words"] = editing(server, texts, seconds / 2)
        result["load"] = load(server, texts, seconds)
    result["batch"] = batch(model, texts, result["load"]["requests"])
    rates = [result[name]["texts_per_second"] for name in ("load", "batch")]
    result["share_of_batch"] = round(rates[0] / rates[1], 2)
    print(json.dumps(result, indent=1))
    figures = {
        "A 300-word text, median (ms)": result["300_words"]["median_ms"],
        "The page after an edit in 2,000 words, median (ms)": result["edit_in_2000_words"][
            "median_ms"
        ],
        f"{CLIENTS} clients for {seconds:g} s: texts a second": rates[0],
        "As a share of the batch command's rate": result["share_of_batch"],
        "Errors": result["load"]["errors"],
        "The server's memory through that run (MB)": ", ".join(
            f"{m:.0f}" for m in result["load"]["server_megabytes"]
        ),
    }
    fill(
        "speed.md",
        "service",
        Table("", ["", "measured"], [[k, str(v)] for k, v in figures.items()]),
    )
    return save_result("service", result)


if __name__ == "__main__":
    main()
