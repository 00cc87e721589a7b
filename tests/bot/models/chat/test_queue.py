from bot.models.chat.queue import ModelQueue


def test_the_queue_is_fair():
    queue = ModelQueue(1)
    with (
        queue.ticket(1) as running,
        queue.ticket(9, background=True) as batch,
        queue.ticket(1) as again,
        queue.ticket(2) as newcomer,
    ):
        assert [ticket.place for ticket in (running, newcomer, again, batch)] == [0, 1, 2, 3]
