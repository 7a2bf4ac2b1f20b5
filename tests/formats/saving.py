"""The ways in which people save and pack a file."""

import io
import zipfile


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as zip_file:
        for name, content in files.items():
            zip_file.writestr(name, content)
    return archive.getvalue()
