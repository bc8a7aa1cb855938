def test_the_demo_plays_an_evening_and_keeps_nothing(xeri):
    steps = xeri("demo")["steps"]
    assert [step["answer"]["error"]["code"] for step in steps if "error" in step["answer"]] == [
        "impossible"
    ]
    assert "Maria wins: Maria 70, Nikos 55." in xeri.text("demo")
    assert xeri("matches") == {"matches": []}
