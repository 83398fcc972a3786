import QtQuick
import Lockstep

WindowCase {
    function test_0_itOpensOnSixThreadsInSlowMotion() {
        compare([App.page, session.variantLabels[session.variant], session.mode], ["spinlock", "qspinlock", LabSession.SlowMotion]);
        compare(workerThreads(), 6);
        verify(player.playing);
        verify(/^T[1-6] /.test(narration()));
    }

    function test_keys() {
        open("Spinlock queues", "Step");
        keyClick(Qt.Key_4);
        verify(narration().startsWith("T4 "));
        keyClick(Qt.Key_9); // there is no such thread
        compare(player.last, 1);
        keyClick(Qt.Key_Left);
        compare(player.position, 0);
        keyClick(Qt.Key_Space);
        verify(player.playing && session.mode === LabSession.SlowMotion);
        keyClick(Qt.Key_Space);
        verify(!player.playing);

        keyClick(Qt.Key_F1);
        verify(named("keys"));
        keyClick(Qt.Key_Escape);
        compare(named("keys"), null);
        keyClick(Qt.Key_F9);
        compare(named("panel"), null);
        keyClick(Qt.Key_F9);
        keyClick(Qt.Key_Minus, Qt.ControlModifier);
        verify(Theme.zoom < 1);
        keyClick(Qt.Key_0, Qt.ControlModifier);
        compare(Theme.zoom, 1);
        keyClick(Qt.Key_F11);
        verify(Theme.zoom > 1 && !named("panel"));
        keyClick(Qt.Key_F11);
        verify(named("panel"));
    }

    function test_tabReachesEveryButtonAndEachHasAName() {
        open("RCU grace periods", "Step");
        const buttons = findAll(shell, item => isButton(item) && item.enabled);
        const reached = new Set();
        for (let press = 0; press < 2 * buttons.length + 10; ++press) {
            keyClick(Qt.Key_Tab);
            reached.add(shell.Window.activeFocusItem);
        }
        keyClick(Qt.Key_Escape);
        for (const button of buttons)
            verify(reached.has(button) && button.Accessible.name !== "", button.text);
    }

    function test_aBadSettingSaysWhyAndChangesNothing() {
        open("Spinlock queues", "Step");
        keyClick(Qt.Key_Right);
        type("setting hold_ns", "<b>lots</b>");
        compare(named("help hold_ns").text, "hold_ns cannot be '<b>lots</b>'. Give a whole number from 0 to 1000000 ns.");
        type("setting threads", "65");
        verify(named("help threads").text.includes("1 to 64"));
        compare([player.last, player.lanes], [1, 6]);
        type("setting threads", "3");
        compare([player.last, player.lanes], [0, 3]);
    }

    function test_leavingAPageEndsItsThreadsAndKeepsItsSettings() {
        open("Per-CPU counter", "Step");
        type("setting threads", "2");
        open("Spinlock queues", "Step");
        type("setting threads", "40");
        eventually(() => workerThreads() === 40);
        click("Per-CPU counter");
        eventually(() => workerThreads() === 2);
    }

    function test_tokensNeitherOverlapNorLeaveTheScene_data() {
        const rows = [];
        for (const title of labs().map(lab => lab.tag)) {
            for (const threads of [1, 2, 8, 16, 64])
                rows.push({
                        "tag": title + ", " + threads,
                        "title": title,
                        "threads": threads
                    });
        }
        return rows;
    }

    function test_tokensNeitherOverlapNorLeaveTheScene(row) {
        open(row.title, "Step");
        type("setting threads", String(row.threads));
        Theme.dark = !Theme.dark;
        player.speed = 32;
        for (let step = 0; step < 3 * row.threads; ++step)
            player.step();

        const scene = named("scene");
        const problem = () => {
            const boxes = findAll(scene, item => item instanceof Token).map(token => token.mapToItem(scene, 0, 0, token.width, token.height));
            const outside = box => box.left < -4 || box.top < -4 || box.right > scene.width + 4 || box.bottom > scene.height + 4;
            const touching = (box, index) => boxes.slice(0, index).some(other => Math.hypot(box.x - other.x, box.y - other.y) < Math.min(box.width, other.width) - 2.5);
            return boxes.length !== player.lanes || boxes.some(outside) || boxes.some(touching);
        };
        tryVerify(() => !problem(), 10000);
    }
}
