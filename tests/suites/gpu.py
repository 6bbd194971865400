"""GPU sections, on whatever device Vulkan offers, with its validation layer watching.

The programs of tests/gpu/ are judged as conformance.py describes. A GPU section is the same at every level of
optimisation, so they run at -O0 here; `make test-gpu` runs them optimised, with every edge rechecked.
"""

import json
import os
import re
import shutil
import subprocess
from functools import partial

import conformance
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, named, run, scratch, succeed

CASES = ROOT / "tests" / "gpu"
# The layer prints to standard output, where a complaint would differ from what is expected.
WATCHED = ("env", "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "CLEF_HEAP=malloc")
SUM = 'printfn "%d" (Gpu.init 100 id |> Gpu.reduce (+) 0)\n'


def check(case):
    fault = conformance.check(case, str(CLEFC), ["-O0"], WATCHED)
    assert fault is None, fault


def build(folder, source, *flags):
    (folder / "main.clef").write_text(source)
    return run(CLEFC, "build", "main.clef", "-O0", *flags, cwd=folder)


def emitted(source, form, *flags):
    with scratch() as folder:
        done = build(folder, source, "--emit", form, *flags)
        assert done.returncode == 0, done.stderr
        return done.stdout


def refusal(source, platform):
    with scratch() as folder:
        (folder / "small.toml").write_text(f'format = 1\nextends = "vulkan"\n{platform}')
        done = build(folder, source, "--platform", "small.toml", "--emit", "spirv", "-o", "main.spv")
        return done.stderr if done.returncode == 1 else f"exit {done.returncode}"


def kernel_count(source):
    return emitted(source, "ptx").count(".entry")


def test_modules_are_valid():
    for name in ["data", "groups"]:
        with scratch() as folder:
            case = CASES / "programs" / f"{name}.clef"
            succeed(CLEFC, "build", case, "--emit", "spirv", "-o", folder / "all.spv")
            succeed("spirv-val", "--target-env", "vulkan1.2", folder / "all.spv")
            succeed(CLEFC, "build", case, "--emit", "ptx", "-o", folder / "all.ptx")
            assert_contains((folder / "all.ptx").read_text(), ".visible .entry kernel0", "bar.sync")
            if shutil.which("ptxas"):
                succeed("ptxas", "-arch=sm_90", folder / "all.ptx", "-o", folder / "all.cubin")


def test_kernels_go_through_the_gpu_dialect():
    assert_contains(emitted(SUM, "mlir"), "gpu.module", "gpu.func", "gpu.barrier", "Workgroup")


def test_maps_fuse():
    chain = "Gpu.init 99 float |> Gpu.map sqrt |> Gpu.mapi (fun i x -> x + float i)"
    assert_equal(kernel_count(f"{chain} |> Gpu.download |> ignore"), 1)
    # One kernel takes the items, and another the totals of their blocks.
    assert_equal(kernel_count(f"Gpu.map2 (*) ({chain}) ({chain}) |> Gpu.reduce (+) 0.0 |> ignore"), 2)
    assert_equal(kernel_count(f"let a = {chain}\nlet b = Gpu.map abs a\nGpu.download b |> ignore"), 1)
    assert_equal(kernel_count(f"let twice f b = Gpu.map f (Gpu.map f b)\n{chain} |> twice abs |> ignore"), 1)


def test_maps_do_not_fuse_across_an_effect_or_a_second_use():
    assert_equal(kernel_count('let a = Gpu.init 9 id\nprintfn "between"\nGpu.map abs a |> ignore'), 2)
    assert_equal(kernel_count("let a = Gpu.init 9 id\nGpu.map2 (+) a a |> ignore"), 2)


def test_a_field_is_a_column_of_its_own_width():
    source = "type P = { A: float; [<Range(0, 200)>] B: int; C: float32 }\n"
    source += "Gpu.upload [| { A = 1.0; B = 2; C = 3.0f } |] |> Gpu.map (fun p -> p.B) |> ignore"
    assert_equal(re.findall(r"ld\.global\.\w(\d+)", emitted(source, "ptx")), ["8"])


def test_widths_follow_the_platform():
    source = "Gpu.init 9 (fun i -> (i % 100) * (i % 7) + 12345) |> ignore"
    assert re.search(r"arith\.addi .*%c12345_i32|trunci %c12345", emitted(source, "mlir"))
    with scratch() as folder:
        (folder / "wide.toml").write_text('format = 1\nextends = "vulkan"\n[widths]\nLane = 64\n')
        assert re.search(r"arith\.addi .*%c12345_i64", emitted(source, "mlir", "--platform", folder / "wide.toml"))


def test_a_contract_names_the_field_that_a_platform_cannot_hold():
    source = "type P = { Mass: float; FIELD }\nGpu.init 9 (fun i -> { Mass = 1.0; Hits = i % 9 }) |> ignore"
    plain, ranged = (source.replace("FIELD", field) for field in ["Hits: int", "[<Range(0, 9)>] Hits: int"])
    assert_contains(refusal(plain, "[widths]\nRegister = 32"), "main.clef:2:", "CCS8114", "`P.Hits`")
    assert_equal(refusal(ranged, "[widths]\nRegister = 32"), "exit 0")
    assert_contains(refusal(ranged, '[reals]\nnative = ["binary32"]'), "CCS8114", "`P.Mass`", "binary64")
    assert_contains(refusal(ranged, "[integers]\nnative = [32, 64]"), "CCS8114", "`P.Hits`", "8-bit")


def test_a_platform_without_doubles_uses_the_devices_own_functions():
    source = "let f (x: float32) = sin x + exp x + x ** 1.5f + log10 x + tanh x + round (x * 2.0f)\n"
    source += "let xs = [| 0.3f; 1.0f; 2.6f |]\nlet ys = Gpu.upload xs |> Gpu.map f |> Gpu.download\n"
    source += 'printfn "%b" (Array.forall2 (fun x y -> abs (f x - y) < 1e-3f) xs ys)'
    with scratch() as folder:
        assert_equal(build(folder, source, "--platform", "vulkan-float32", "-o", "program").stderr, "")
        assert_equal(succeed(*WATCHED, folder / "program").stdout, "true\n")
        assert "Float64" not in emitted(source, "mlir", "--platform", "vulkan-float32")
        done = build(folder, "Gpu.init 9 (fun i -> int (sqrt (float i))) |> ignore", "--platform", "vulkan-float32")
        assert_contains(done.stderr, "main.clef:1:", "CCS8114", "binary64")


def test_errors_give_the_call_chain():
    errors = run(CLEFC, "check", "printing.clef", cwd=CASES / "errors").stderr
    assert_contains(errors, "in `report`, called at printing.clef:4", "in `step`, called at printing.clef:5")
    assert_contains(run(CLEFC, "check", CASES / "errors" / "string_field.clef").stderr, "`Pet.Owner.Name`")


def test_without_a_device_or_a_feature_the_program_stops():
    absences = {
        "VK_ICD_FILENAMES=/dev/null": "no GPU",
        "CLEF_GPU=abacus": "`abacus`",
        "LD_LIBRARY_PATH=.": "needs the feature shaderFloat64",
    }
    with scratch() as folder:
        succeed("clang-22", "-shared", "-fPIC", CASES / "modest_loader.c", "-o", folder / "libvulkan.so.1")
        build(folder, 'printfn "first"\nGpu.init 9 float |> ignore', "-o", "program")
        for setting, message in absences.items():
            done = run("env", setting, folder / "program", cwd=folder)
            assert_equal((done.returncode, done.stdout), (70, "first\n"))
            assert_contains(done.stderr, "main.clef:2: ", message)


def test_only_a_program_with_kernels_knows_of_vulkan():
    with scratch() as folder:
        build(folder, 'printfn "plain"', "-o", "program")
        assert b"vulkan" not in (folder / "program").read_bytes()
        assert_contains(build(folder, 'printfn "plain"', "--emit", "spirv", "-o", "main.spv").stderr, "no kernel")


def test_a_loop_that_llvmpipe_cuts_short_stops():
    source = "let rec spin n x = if n = 0 then x else spin (n - 1) (x * 3u + 1u)\n"
    with scratch() as folder:
        build(folder, source + "Gpu.init 2 (fun i -> spin (i * 70_000) 1u) |> ignore", "-o", "program")
        done = run("env", "CLEF_GPU=llvmpipe", folder / "program")
        assert_equal(done.returncode, 70)
        assert_contains(done.stderr, "main.clef:2: ", "65,535 turns")


def test_memory_that_the_host_cannot_see():
    case = CASES / "programs" / "particles.clef"
    fault = conformance.check(case, str(CLEFC), ["-O2"], (*WATCHED, "CLEF_GPU_MEMORY=staged"))
    assert fault is None, fault


def test_buffers_are_freed():
    """Of 1.2 GiB in buffers of different sizes, little is held at once."""
    source = "for i in 1 .. 40 do Gpu.upload (Array.zeroCreate<float> (4_000_000 + 1000 * i)) |> ignore"
    with scratch() as folder:
        build(folder, source, "-O2", "-o", "program")
        program = subprocess.Popen([folder / "program"])
        _, status, usage = os.wait4(program.pid, 0)
        assert status == 0 and usage.ru_maxrss < 512 * 1024, (status, usage.ru_maxrss)


def test_a_project_for_a_gpu():
    with scratch() as folder:
        (folder / "main.clef").write_text(SUM)
        (folder / "sum.fidproj").write_text('[compilation]\ntarget = "gpu"\n[build]\nsources = ["main.clef"]\n')
        assert_equal(succeed(CLEFC, "run", "-O0", folder / "sum.fidproj").stdout, "4950\n")


def test_explain_reads_the_kernels():
    with scratch() as folder:
        (folder / "main.clef").write_text("Gpu.init 9 (fun i -> let digit = i % 10 in digit * 2) |> ignore")
        rows = json.loads(succeed(CLEFC, "explain", folder / "main.clef", "--json").stdout)["bindings"]
        assert_equal([row["range"] for row in rows if row["name"] == "digit"], [[0, 9]])


def test_one_schema_spans_three_targets():
    noise, levels = 0xACE1, []
    for tick in range(200 * 512):
        if tick % 512 == 511:
            levels.append(noise % 4096 - 2048)
        noise = noise >> 1 ^ (0xB400 if noise % 2 else 0)
    expected = ""
    for channel in range(4):
        clips = sum(abs(level) > 2000 for level in levels[channel::4])
        kept = [max(-2000, min(2000, level)) for level in levels[channel::4]]
        expected += f"channel {channel}: 50 readings, {clips} clipped, "
        expected += f"total {sum(kept)} mV, peak {max(map(abs, kept))} mV\n"
    example = ROOT / "examples" / "telemetry"
    trace = succeed(CLEFC, "sim", example / "Sensor.fidproj", "--cycles", "103000").stdout
    assert_equal(succeed(*WATCHED, CLEFC, "run", "-O0", example / "Station.fidproj", stdin=trace).stdout, expected)


def cases():
    yield from functions_of(globals())
    for case in sorted(CASES.rglob("*.clef")):
        yield named(case), partial(check, case)
