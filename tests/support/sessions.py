"""A folder of many bundles."""

from tests.support.samples import LOG, START, demo_files, recorder, zipped


def session_files(id_, hour, *, error="", length=1000, **meta):
    session = recorder(id=id_, start=START + hour * 3_600_000, **meta)
    session.click("open", "Open", 0)
    session.emit("err" if error else "mark", {"msg": error}, length)
    return session.files()


def write_fleet(folder, tmp_path):
    """Seven sessions an hour apart, of which four have one bug and one has another."""
    plan = [
        ("s1", "2.14.0", "u1", ""),
        ("s2", "2.14.0", "u12", "Quota exceeded"),
        ("s3", "2.14.1", "u1", "Order 17 not found"),
        ("s4", "2.14.1", "u1", "Order 23 not found"),
        ("s5", "2.14.1", "u2", ""),
        ("s6", "2.14.10", "u3", "Order 5 not found"),
        ("s7", "2.14.10", None, "Order 8 not found"),
    ]
    for hour, (id_, release, user, error) in enumerate(plan):
        folder(session_files(id_, hour, error=error, release=release, userId=user), f"fleet/2026-03-14/{id_}")
    return tmp_path / "fleet"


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
