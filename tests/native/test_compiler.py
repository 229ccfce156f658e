"""What native/compiler.py assumes of Numba. A failure here names the internal that a new release has changed."""

import filelock
import numba
import numpy as np
import pytest
from numba.core import cgutils, codegen

from balance.errors import HouseRuleError
from balance.kit import State
from balance.kit.bits import count, lowest, nth
from balance.kit.jit import aside, checked, kernel
from balance.kit.records import copy_into, dtype_of, reset
from balance.kit.state import has_rules
from balance.kit.streams import mix
from balance.native import cache as code_cache
from balance.native import compiler as native


def test_the_internals_are_still_there():
    assert hasattr(codegen.JITCodeLibrary, "_get_module_for_linking"), "libraries are linked in another way"
    assert hasattr(codegen.JITCPUCodegen, "_pass_builder"), "LLVM's passes are set up in another way"
    assert callable(cgutils.raw_memcpy), "cgutils.raw_memcpy has gone"
    assert isinstance(numba.config.CACHE_DIR, str), "the cache's folder is set in another way"


def test_each_instruction_does_what_its_plain_function_does(tmp_path):
    @aside
    def seldom_run(state):
        state.turns += 1

    @kernel
    def loop(states, traces, seed, first, rows):
        seldom_run(states[0])
        copy_into(states[1], states[0])
        reset(states[0], states[2])
        return count(seed), lowest(seed), nth(seed, first), mix(seed, first)

    states = np.zeros(3, (np.record, dtype_of(State)))
    states[0].clock = states[0].policy[0] = 7
    compiled, members = native.entry_point(loop, "probe", tmp_path), 0b1011_0100 << 50
    assert compiled(states, 0, members, 2, 0) == (4, 52, 55, mix(members, 2))
    assert (states["clock"].tolist(), states["policy"][:, 0].tolist()) == ([0, 7, 0], [7, 0, 0])
    assert list(tmp_path.rglob("*.probe-*.nbc")), "the cache's files are named in another way"
    code = compiled.inspect_llvm(compiled.signatures[0]).split("define", 1)[1]
    assert "wide_product" not in code, "parts are not inlined"
    assert any("call" in line and "seldom_run" in line for line in code.splitlines()), "what is aside is inlined"


def test_a_function_is_compiled_once_whoever_calls_it_and_what_needs_house_rules_never():
    def uncompilable():
        return 0

    @kernel
    def added(number, more=2):
        return number + more

    @checked
    def divided(number, by):
        return min(added(number), 9) // by

    @kernel
    def loop(states, traces, seed, first, rows):
        return uncompilable() if has_rules(states) else added(states.log[0]) + added(seed, 1) + divided(seed, first)

    compiled, state = native.entry_point(loop, "once", None), np.zeros(1, (np.record, dtype_of(State)))[0]
    with numba.core.event.install_recorder("numba:compile") as recorder:
        assert compiled(state, 0, 4, 3, 0) == 2 + 5 + 2
    began = [event.data["dispatcher"].__name__ for _time, event in recorder.buffer if event.is_start]
    assert began.count("added") == 1
    with pytest.raises(ZeroDivisionError):  # although its caller would give 0
        compiled(state, 0, 4, 0, 0)
    assert numba.njit(lambda number: min(number, 9))(12) == 9, "others' code is given our unfinished parts"


def test_a_users_function_is_cached_under_a_name_that_any_process_can_import():
    from balance.native import compiler as native

    function = eval("lambda: 1", {"__name__": "balance_game_91"})
    assert native._with_plain_numbers(function).__module__ == native.__name__


def test_one_worker_compiles_a_build_while_the_others_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(code_cache, "_LONGEST_WAIT", 0)
    with code_cache.one_at_a_time(tmp_path / "a.lock"):
        with pytest.raises(filelock.Timeout):
            filelock.FileLock(tmp_path / "a.lock").acquire(timeout=0)
        with code_cache.one_at_a_time(tmp_path / "a.lock"):  # one who has waited too long goes ahead
            pass


def test_an_error_keeps_its_numbers_in_the_run_that_compiles_it():
    @aside
    def fail(reason, blamed):
        if reason:
            raise HouseRuleError(reason, blamed)

    @kernel
    def loop(states, traces, seed, first, rows):
        fail(seed, first)

    with pytest.raises(HouseRuleError) as raised:
        native.entry_point(loop, "failing", None)(0, 0, 3, 4, 0)
    assert raised.value.args == (3, 4)
