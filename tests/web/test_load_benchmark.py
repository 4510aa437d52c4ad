from dataclasses import replace

from load import Case, Load, be_client, form_of, outcome, report

import gridlens
from tests.pages import KENKEN, LINE

GOOD = Load(right=90, wrong=0, refused=0, seconds=10, health_ms=[2.0] * 8, megabytes=[100, 150] + [300] * 6)


def test_a_client_notices_another_puzzle_s_answer(server, tmp_path, monkeypatch):
    (tmp_path / "puzzle").write_text(LINE)
    cases = [Case(form_of(tmp_path / "puzzle"), outcome(gridlens.solve(text).to_dict())) for text in (LINE, KENKEN)]
    monkeypatch.setattr("load.time", type("Clock", (), {"perf_counter": iter(range(9)).__next__}))
    assert be_client(server.client.base_url.port, iter(cases), until=2) == ["right", "wrong"]


def test_each_target_can_be_missed(capsys):
    assert report(GOOD, command_rate=10)
    for change in ({"wrong": 1}, {"right": 70}, {"health_ms": [900.0] * 8}, {"megabytes": list(range(100, 900, 100))}):
        assert not report(replace(GOOD, **change), command_rate=10)
    assert capsys.readouterr().out.count("MISSED") == 4
