import QtQuick
import Lockstep

// What each lab is there to show.
WindowCase {
    function test_aQueueBuiltByClicksIsDrawnInOrder() {
        open("Spinlock queues", "Step");
        click("Ticket");
        for (const thread of ["T3", "T3", "T5", "T1", "T2"])
            click(thread);
        const left = label => named("token " + label).mapToItem(shell, 0, 0).x;
        eventually(() => left("T3") > left("T5") && left("T5") > left("T1") && left("T1") > left("T2"));
        click("T1");
        compare(narration(), "T1 is still spinning: it has ticket 2, and 0 is being served.");
    }

    function test_tooManyThreadsRaiseTheBanner() {
        open("Spinlock queues", "Full speed");
        click("MCS");
        if (parseInt(App.usableCpus) >= 64)
            skip("this machine has a CPU for every thread that the window can start");
        type("setting threads", "64");
        verify(named("warnings").text.includes("collapses"));
        click("Step", "modes");
        compare(named("warnings"), null);
    }

    function test_draggingTheLimitMakesCompareSumAndTheFixStopsIt() {
        open("Per-CPU counter", "Full speed");
        click("compare");
        eventually(() => headline("Sums per check") === "0");
        const area = named("limit area");
        mouseDrag(area, area.width / 2, area.height / 5, 0, area.height * 0.55);
        eventually(() => parseFloat(headline("Sums per check")) > 0.3);
        const limit = named("setting limit").text;

        click("read-positive");
        eventually(() => headline("Sums per check") === "0");
        compare(named("setting limit").text, limit);
    }

    function test_theLimitMovesByKeyboardWithoutRestarting() {
        open("Per-CPU counter", "Step");
        keyClick(Qt.Key_Right);
        const before = parseInt(named("setting limit").text);
        named("limit handle").forceActiveFocus();
        keyClick(Qt.Key_Down);
        verify(parseInt(named("setting limit").text) < before);
        compare(player.last, 1);
        keyClick(Qt.Key_Escape);
    }

    function test_theCalculator() {
        open("Per-CPU counter", "Step");
        click("Figures");
        compare([named("bound").value, named("default bound").value], ["31 MiB", "511 MiB"]);
        type("calculator cpus", "96");
        compare(named("default bound").value, "71.6 MiB");
        type("calculator cpus", "many");
        compare(named("bound").value, "–");
    }

    function test_aHeldReaderStallsTheGracePeriod() {
        open("RCU grace periods", "Full speed");
        click("RCU");
        click("Hold R1");
        eventually(() => session.warnings.includes("for R1") && headline("Awaiting free").endsWith("MiB"));
        click("Let R1 go");
        eventually(() => !session.warnings.includes("grace period") && !headline("Awaiting free").endsWith("MiB"));
    }

    function test_theLockTableSorts() {
        open("RCU grace periods", "Full speed");
        click("Reader-writer lock");
        eventually(() => session.monitor.locks.rows.count === 2);
        const top = () => findAll(named("lock_stat"), item => item instanceof Words && item.text.startsWith("rwlock")).sort((one, other) => one.parent.y - other.parent.y)[0].text;
        click("acquisitions");
        eventually(() => top() === "rwlock-R");
        click("acquisitions");
        eventually(() => top() === "rwlock-W");
    }
}
