import re

import pytest

from prompts.catalog import Catalog
from service.agent.check.evidence import Evidence
from service.agent.check.plants import plant
from service.evals.scripted_checker import is_planted


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_plant_has_a_number_that_the_evidence_lacks(clock, language):
    evidence = Evidence({"numbers": list(range(50))}, {"A": "paid", "B": "shipped", "C": "cancelled"}, "JPY")
    say = Catalog([]).plants[language]
    plants = [plant(evidence, say, clock) for _ in range(300)]
    assert all(is_planted(each) and int(re.findall(r"\d+", each)[0]) >= 50 for each in plants)
    assert not any(re.search("cancelled order C|取消了订单 C", each) for each in plants)
    assert len(set(plants)) > 250
