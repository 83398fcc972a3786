import QtQuick
import Lockstep

// What the scenes of compaction, the herd and the writer are there to show, driven by clicks on their threads.
WindowCase {
    function bayOf(label) {
        return (named("token " + label).parent as BayToken).home.title;
    }

    function stepUntil(key, words) {
        for (let step = 0; step < 200 && !narration().includes(words); ++step)
            keyClick(key);
        verify(narration().includes(words), narration());
    }

    function test_aScannerGivesWayToAWaitingAllocator() {
        open("Compaction", "Step");
        click("Abort");
        stepUntil(Qt.Key_3, "migration scanner");
        stepUntil(Qt.Key_1, "began to spin");
        compare([bayOf("T1"), bayOf("T3")], ["Spinning on the LRU lock", "LRU lock"]);
        stepUntil(Qt.Key_3, "saw T1 waiting");
        stepUntil(Qt.Key_1, "one allocation done");
        stepUntil(Qt.Key_3, "fell back");
        compare([bayOf("T1"), bayOf("T3")], ["Allocators: 1 allocation", "Faulters: 0 huge pages, 1 fallback"]);
    }

    function test_latecomersSpinOrSleep() {
        open("Thundering herd", "Step");
        for (const row of [["All flush", "began to spin", "Spinning on the lock"], ["Wait", "went to sleep", "Asleep on the completion"]]) {
            click(row[0]);
            click("Reset");
            stepUntil(Qt.Key_5, "woke the kswapd");
            stepUntil(Qt.Key_1, "visited CPU 0");
            stepUntil(Qt.Key_2, row[1]);
            compare([bayOf("R1"), bayOf("R2")], ["cgroup_rstat_lock", row[2]]);
        }
    }

    function test_theWatchdogFiresOnlyWithoutTheFix() {
        open("Writer thread", "Step");
        const locksUp = () => {
            let seen = false;
            for (let step = 0; step < 250 && !seen; ++step) {
                player.step();
                seen = named("meter Watchdog").text.startsWith("soft lockup");
            }
            return seen;
        };
        click("cond_resched");
        verify(!locksUp());
        click("No resched");
        verify(locksUp());
        compare([bayOf("W"), bayOf("A")], ["On the CPU", "Runnable"]);
    }
}
