"""A site's icon, in the forms that pages and the app manifest want."""

import base64
import struct

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import HashedFolder, read_folder
from quadrille.site.common.paths import WEB
from quadrille.site.config.site_toml import FILE, Site

PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


class Icons:
    def __init__(self, site: Site) -> None:
        own = {f"icon{site.icon.suffix.lower()}": site.icon.read_bytes()} if site.icon else None
        folder = HashedFolder("icons", own or read_folder(WEB / "icons"))
        self.path, self.files = folder.path, folder.files
        self.listed = [_describe(path, bytes(data)) for path, data in self.files.items()]
        self.main = self.listed[-1]["src"]  # icon.svg, if there is one
        # Link previews and the iPhone's home screen take no SVG.
        self.picture = max((path for path in self.files if path.endswith(".png")), default="")
        if not own:  # ours has room around it for any mask
            self.listed.append(self.listed[-2] | {"purpose": "maskable"})

    def inline(self) -> str:
        kind = "png" if self.main.endswith(".png") else "svg+xml"
        return f"data:image/{kind};base64,{base64.b64encode(bytes(self.files[self.main])).decode()}"


def _describe(path: str, data: bytes) -> dict[str, str]:
    if path.endswith(".svg"):
        return {"src": path, "sizes": "any", "type": "image/svg+xml"}
    if not data.startswith(PNG_START) or len(data) < len(PNG_START) + 8:
        raise BuildError(f"{FILE}: the icon is named .png, but is not a PNG picture.")
    width, height = struct.unpack_from(">II", data, len(PNG_START))
    return {"src": path, "sizes": f"{width}x{height}", "type": "image/png"}
