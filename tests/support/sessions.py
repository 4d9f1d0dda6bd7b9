"""A folder of many bundles."""

from tests.support.samples import LOG, START, demo_files, recorder, zipped


def session_files(id_, hour, *, error="", length=1000, **meta):
    session = recorder(id=id_, start=START + hour * 3_600_000, **meta)
    session.click("open", "Open", 0)
    session.emit("err" if error else "mark", {"msg": error}, length)
    return session.files()


def write_root(folder, tmp_path):
    """Six bundles, written with the `folder` fixture: three failing, one quiet, one live and one broken."""
    folder(
        session_files("long", 1, error="Disk full", length=9_000_000, release="1.0"), "root/acme/notes/2026-03-14/long"
    )
    folder(session_files("short", 2, error="Quota exceeded", app="planner"), "root/acme/planner/2026-03-14/short")
    folder(session_files("quiet", 3), "root/acme/notes/2026-03-14/quiet")
    folder(recorder(id="live", start=START + 4 * 3_600_000).live_files(), "root/.sessions/live")
    folder({"meta.json": "{", LOG: ""}, "root/broken")
    folder({"run.zip": zipped(demo_files("mcec")), "package.json": "{}"}, "root/other")
    return tmp_path / "root"
