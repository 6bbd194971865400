"""`make install` gives tools that work away from the checkout, and `make dist` a tarball of the sources."""

import os
import shutil
import tarfile

from harness import OUTSIDE_MAKE, ROOT, assert_contains, assert_equal, functions_of, run, scratch, succeed


def make(*words):
    """The tools under test must not be built again while other tests run them, and a release takes minutes."""
    built = [f"--old-file={path}" for path in ["build/bin/clefc", "build/bin/passgen", "build/lib/libpassgen.a"]]
    return succeed("make", *built, "INSTALLED_CLEFC=build/bin/clefc", *words, env=OUTSIDE_MAKE)


def test_installed_tools_work():
    with scratch() as folder:
        prefix = folder / "my tools"
        make("install", f"PREFIX={prefix}")
        examples = prefix / "share/doc/clefc/examples"
        orbit = succeed(prefix / "bin/clefc", "run", "-O0", examples / "orbit.clef", cwd=folder)
        assert_equal(orbit.stdout, (examples / "orbit.out").read_text())

        calc = shutil.copytree(examples / "calc", folder / "calc")
        succeed(prefix / "bin/passgen", "-o", "gen", "calc.def", cwd=calc)
        build = 'eval "clang-22 -std=c11 -Igen *.c gen/*.c $(pkg-config --cflags --libs passgen) -o calc"'
        succeed("sh", "-c", build, cwd=calc, env={**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")})
        assert_equal(succeed(calc / "calc", "2 * 3 + read", stdin="4\n").stdout, "10\n")

        for name, flag in [("clefc", r"\-\-platform"), ("passgen", r"\-\-json")]:
            page = (prefix / f"share/man/man1/{name}.1").read_text()
            assert_contains(page, f"usage: {name}", flag)
            assert "@" not in page

        make("uninstall", f"PREFIX={prefix}")
        assert_equal([path for path in prefix.rglob("*") if path.is_file()], [])


def test_staged_installation_names_the_final_prefix():
    with scratch() as folder:
        make("install", f"DESTDIR={folder}", "PREFIX=/opt/clef")
        assert_contains((folder / "opt/clef/lib/pkgconfig/passgen.pc").read_text(), "prefix=/opt/clef\n")


def test_tarball_has_the_sources_and_makes_itself_again():
    def names_in(folder):
        [tarball] = folder.glob("*.tar.gz")
        with tarfile.open(tarball) as archive:
            return sorted(archive.getnames())

    with scratch() as folder:
        make("dist", f"BUILD={folder}")
        names = names_in(folder)
        top = "clefc-" + run(ROOT / "build/bin/clefc", "--version").stdout.split()[1]
        assert {f"{top}/Makefile", f"{top}/passes.def", f"{top}/gen/README.md"} <= set(names)
        assert_equal([name for name in names if name.endswith(".o") or "/.git/" in name], [])
        succeed("tar", "-xf", f"{top}.tar.gz", cwd=folder)
        make("-C", folder / top, "dist")
        assert_equal(names_in(folder / top / "build"), names)


def cases():
    return functions_of(globals())
