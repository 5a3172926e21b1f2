import gc
import sys
from random import Random

from mastermind_sim import Table
from playing import mash


def test_100_000_random_presses_raise_nothing_and_leave_memory_flat():
    table, luck, blocks, captions = Table(seed=0), Random(0), [], set()

    def look():
        assert table.milliamps <= 500

    for _ in range(10):
        for _ in range(100):
            mash(table, luck, 99)
            mash(table, luck, 1, look)
            captions.add(hash(table.caption[:12]) % 512)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    assert len(captions) > 60
    # The first half fills the bounded caches. One object kept for each press would add 50,000.
    assert blocks[-1] - blocks[4] < 5000
