import re

import pytest
from playwright.sync_api import expect

from readlevel.readers import read_table
from tests.server.browser import MARKUP, chromium, overflows, watched_page
from tests.server.samples import CHINESE, EASY, HARD, HARD_SENTENCE


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, client):
    with watched_page(browser, str(client.base_url)) as page:
        page.goto(str(client.base_url))
        yield page


def test_level_and_shading_follow_the_edits(page):
    field, headline = page.get_by_label("Your text"), page.locator("#write .level .headline")
    opening = f"🦋🦋 {MARKUP}\n\n{EASY}"
    field.fill(opening)
    expect(headline).to_contain_text("Grade")
    with page.expect_request("**/v1/revise") as sent:
        page.keyboard.insert_text(HARD_SENTENCE)
    assert sent.value.post_data_json["memo"]
    hardest = page.locator('.editor [data-tier="2"]').last
    expect(hardest).to_have_text(HARD_SENTENCE)
    expect(hardest).to_have_css("text-decoration-line", "underline")
    assert page.locator("img").count() == 0

    page.get_by_role("button", name="morbidity", exact=True).press("Enter")
    page.keyboard.type("harm")
    edited = opening + HARD_SENTENCE.replace("morbidity", "harm")
    expect(field).to_have_value(edited)
    assert page.locator("#write .editor div").text_content() == edited
    expect(page.get_by_role("button", name="morbidity", exact=True)).to_have_count(0)
    assert field.evaluate("field => field.scrollHeight <= field.clientHeight")

    field.fill("")
    expect(page.get_by_text("How hard is it to read?")).to_be_visible()


def test_scale_target_and_model_by_keyboard(page):
    page.get_by_label("Your text").fill(HARD)
    page.locator("#scale").focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".level .headline")).to_have_text(re.compile(r"^[BC]\d$"))
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".target")).to_have_text("Over the target: A1")
    expect(page.locator(".legend")).to_contain_text("Above the target")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    page.get_by_label("Your text").fill(CHINESE)
    expect(page.locator(".level")).to_contain_text("this model does not read")


def test_chinese_on_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="试试示例").click()
    expect(page.locator(".level .headline")).to_contain_text("年级")
    expect(page.locator(".drivers")).to_contain_text("同级文本")
    assert not overflows(page)
    page.get_by_label("你的文本").fill("小猫在院子里晒太阳。")
    expect(page.locator(".level")).to_contain_text("文本太短")
    keys = "async (name) => Object.keys((await import(`/output/static/${name}.js`)).default)"
    assert page.evaluate(keys, "wording-zh") == page.evaluate(keys, "wording-en")


def test_an_original_is_compared_with_its_rewrite(page):
    page.get_by_role("button", name="Compare").click()
    page.get_by_label("Original").fill(HARD)
    page.get_by_label("Rewrite").fill(EASY)
    expect(page.locator("#verdict")).to_contain_text("The rewrite is easier")
    page.get_by_label("Rewrite").fill(CHINESE)
    expect(page.locator("#verdict")).to_contain_text("different languages")


def test_dropped_files_are_listed_opened_and_downloaded(page, tmp_path):
    name = "<img src=x onerror=alert(1)>.txt"
    expect(page.get_by_label("Your text")).to_be_visible()
    page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [[name, EASY], ["broken.docx", "no"]],
    )
    expect(page.locator(".texts")).to_contain_text("Unreadable")
    table = {"name": "t.csv", "mimeType": "text/csv", "buffer": f'id,text\nb1,"{HARD}"'.encode()}
    page.locator("#chosen-files").set_input_files(table)
    expect(page.locator(".texts a")).to_have_text([name, "broken.docx", "b1"])
    page.get_by_role("link", name=name).click()
    expect(page.locator("#files .prose")).to_have_text(EASY)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download spreadsheet").click()
    download.value.save_as(book := tmp_path / download.value.suggested_filename)
    assert [row.values["id"] for row in read_table(book, ["id"])] == [name, "broken.docx", "b1"]


def test_a_dropped_folder_is_read(page, tmp_path):
    for name in ("unit 10/b.txt", "unit 2/a.txt", ".hidden.txt"):
        (file := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(EASY)
    expect(page.get_by_label("Your text")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "class")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})
    expect(page.locator(".texts a")).to_have_text(["class/unit 2/a.txt", "class/unit 10/b.txt"])


def test_a_failure_is_shown_and_the_next_edit_recovers(page):
    page.route("**/v1/revise", lambda route: route.abort(), times=1)
    page.get_by_label("Your text").fill(EASY)
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.keyboard.type("Yes.")
    expect(page.locator(".level")).to_be_visible()
    expect(page.locator("#problem")).to_be_hidden()
