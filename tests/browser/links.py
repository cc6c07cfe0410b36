"""Reading a QR code as a camera would: from its picture, with a decoder of other people's."""

from tests.browser.visitor import MODULES

DECODE = """async bytes => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, width, height);
    return jsQR(data, width, height, { inversionAttempts: "dontInvert" })?.data;
}"""


def decode(visitor):
    picture = visitor.page.get_by_role("img", name="QR code").screenshot()
    visitor.page.evaluate((MODULES / "jsqr" / "dist" / "jsQR.js").read_text())
    return visitor.page.evaluate(DECODE, list(picture))


def scan(visitor):
    """The link in the dialog's QR code, which must be the one that stands beside it."""
    link = decode(visitor)
    assert link == visitor.page.locator("dialog .invitation input").input_value()
    return link
