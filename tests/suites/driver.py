"""The framework at run time: the reader, the printer, the checker on edges, `fix`, and the driver's flags."""

from harness import BIN, CLEFC, assert_contains, assert_equal, assert_exits, functions_of, run, run_in, succeed

CALC = BIN / "calc"


def drive(step, tree):
    return run_in({"tree.ir": tree}, BIN.parent / "tests" / "driver", step, "tree.ir")


def assert_fails(step, tree, status, *parts):
    assert_exits(drive(step, tree), status, *parts)


def test_a_tree_reads_back():
    tree = 'Let("a b": Int, Num(-1) @bits(3), Let(x: Int, Ref("a b"), Let(x#2: Int, Ref(x), Ref(x#2))))\n'
    assert_equal(drive("keep", tree).stdout, tree)


def test_the_reader_locates_errors():
    assert_fails("keep", "Sub(Num(1),\n Neg(Num(1)))", 1, "tree.ir:2:2: error: expected one of Linear's Expr")
    assert_fails("keep", "Sub(Num(1), Ref(x))", 1, "tree.ir:1:13: error: Ref uses x outside its scope")
    assert_fails("keep", "Sub(Num(1), Truth(true))", 1, "Sub breaks its typing rule at `b: Int`", "b has type Bool")
    assert_fails("keep", "Let(x: Int, Num(1), Let(x: Int, Num(2), Num(3)))", 1, "bound elsewhere too")


def test_a_typing_rule_that_cannot_be_applied_is_an_error_in_the_input():
    done = run_in({"tree.ir": "Program([],\n Project(Group([]), 3))"}, CLEFC, "pass", "drop_unused", "tree.ir")
    assert_exits(done, 1, "tree.ir:2:2: error: this has no type")


def test_a_linear_variable_is_used_once_on_every_path():
    assert_equal(drive("keep", "Once(x: Int, Num(1), If(Truth(true), Ref(x), Ref(x)))").returncode, 0)
    for body in ["Num(0)", "Sub(Ref(x), Ref(x))", "If(Truth(true), Ref(x), Num(0))", "Lambda(y: Int, Ref(x))"]:
        assert_fails("keep", f"Once(x: Int, Num(1), {body})", 1, "x is linear")


def test_embedded_c_builds_with_templates():
    assert_equal(drive("count_bits", "Sub(Num(255), Num(5))").stdout, "Sub(Num(8), Num(2))\n")


def test_a_copy_has_its_own_binders():
    copied = "Sub(Let(x: Int, Num(1), Ref(x)), Let(x#2: Int, Num(1), Ref(x#2)))\n"
    assert_equal(drive("duplicate", "Let(x: Int, Num(1), Ref(x))").stdout, copied)


def test_a_rechecked_edge_names_the_pass_and_the_position():
    assert_fails("break_types", "\nPrint(Num(1))", 3, "tree.ir:2:1:", "fault in pass break_types", "typing rule")
    assert_fails("break_scope", "Let(x: Int, Num(1), Ref(x))", 3, "tree.ir:1:21:", "break_scope", "outside its scope")
    assert_fails("break_linearity", "Once(x: Int, Num(1), Ref(x))", 3, "break_linearity", "x is linear")


def test_a_part_that_has_passed_is_checked_against_its_new_surroundings():
    part = "Let(y: Int, Print(Num(1)), Sub(Ref(y), Sub(Ref(y), Ref(y))))"
    for pipeline in ["repeated", "repeated_inside", "brought_back"]:
        assert_fails(pipeline, f"Sub({part}, Num(9))", 3, "binds y, which is bound elsewhere too")
    assert_fails("smuggled", f"Sub({part}, Num(9))", 3, "Print is not one of Quiet's")
    user = part.replace("Num(1)", "Ref(x)")
    assert_fails("unbound", f"Apart(x: Int, {user}, Num(9))", 3, "uses x outside its scope")


def test_a_rechecked_edge_compares_annotations():
    assert_fails("tampered", "Num(1)", 3, "fault in pass tamper: Num has a changed bits annotation")


def test_a_result_inherits_an_annotation_of_the_value():
    assert_equal(drive("carried", "Num(1)").stdout, "Num(8) @bits(8)\n")


def test_a_when_group_runs_only_if_its_pass_changes_the_tree():
    assert_equal(drive("conditional", "Num(1)").stdout, "Num(1)\n")
    assert_equal(
        drive("conditional", "Let(x: Int, Num(1), Sub(Ref(x), Num(7)))").stdout, "Let(x: Int, Num(2), Num(8))\n"
    )


def test_a_subtree_is_visited_again_if_a_rule_counted_uses_outside_it():
    done = drive("recounted", "Apart(x: Int, Ref(x), Sub(Ref(x), Num(7)))")
    assert_equal(done.stdout, "Apart(x: Int, Num(1), Num(7))\n")


def test_arithmetic_in_a_pass_never_wraps():
    assert_fails("overflow", "Num(4294967296)", 3, "fault in pass overflow", "overflows")
    assert_equal(drive("grow", "Num(9223372036854775807)").stdout, "Num(9223372036854775807)\n")


def test_exhausted_fuel_names_the_rules():
    rule = "grow still fires at tests/passgen/driver/driver.def:"
    assert_fails("endless", "Num(0)", 3, "fuel of 3 rounds ran out", rule)


def test_the_zipper_moves_every_way():
    assert_equal(drive("zipper", "Sub(Num(1), Print(Num(2)))").stdout, "Sub Num Print Num Num<Print Print<Sub Num<Sub ")


def test_calc_runs():
    done = succeed(CALC, "--verify-each", "let x = 2 * 3 in let y = read in print -(x + 1) * y", stdin="4\n")
    assert_equal(done.stdout, "-7\n-28\n")
    assert_contains(run(CALC, "1 + y").stderr, "expression:1:5: error: this name is not defined")
    assert_contains(run(CALC, "1 / (2 - 2)").stderr, "division by zero")


def test_print_after_and_skip():
    assert_contains(succeed(CALC, "--print-after", "fold", "1 + 2").stderr, "// after fold\nNum(3)\n")
    assert_contains(succeed(CALC, "--skip", "fold", "--print-after", "to_stack", "1 + 2").stderr, 'Operate("add")')
    for words, message in [(["--skip", "to_stack"], "is not optional"), (["--skip", "fodl"], "did you mean fold?")]:
        done = run(CALC, *words, "1")
        assert_equal(done.returncode, 2)
        assert_contains(done.stderr, message)


def test_time_passes_and_rule_stats():
    assert_contains(succeed(CALC, "--time-passes", "1").stderr, " ms  remove_neg\n", " ms  total\n")
    done = succeed(CALC, "--rule-stats", "-(-read)", stdin="1\n")
    assert_contains(done.stderr, "2  remove_neg  examples/calc/calc.def:")


def cases():
    return functions_of(globals())
