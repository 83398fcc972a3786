pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The totals and what each CPU owes them; below, the flusher and those who wait; and below those, the rest.
Item {
    id: scene

    required property RstatView view
    required property bool settled
    readonly property real rowHeight: Math.max(66, height * 0.235)
    readonly property real lockY: height - 2 * rowHeight - 5 + (view.crowded ? 14 : 0)
    readonly property real lockHeight: reclaimers.y - lockY - 5

    CgroupTree {
        id: tree

        width: scene.width * 0.48
        height: scene.lockY - 7
        cgroups: scene.view.cgroups
    }

    CpuGrid {
        x: tree.width + 16
        width: scene.width - x
        height: tree.height
        cpus: scene.view.cpus
    }

    Bay {
        id: completion

        x: queue.x
        y: scene.lockY
        width: queue.width
        height: scene.lockHeight
        visible: scene.view.hasCompletion
        places: scene.view.reclaimers
        worded: false
        title: qsTr("Asleep on the completion")
        help: qsTr("These use no CPU. The flusher wakes them all when it is done, unless their timeout comes first.")
        note: scene.view.crowded ? String(scene.view.sleepers) : ""
    }

    // With a completion, a thread that fails the trylock never joins a queue.
    QueueBay {
        id: queue

        x: scene.view.crowded ? helpers.width + 4 : 0
        y: scene.lockY
        width: (scene.view.hasFlag ? flag.x : holder.x) - x - 4
        height: scene.lockHeight
        visible: !scene.view.hasCompletion
        places: scene.view.reclaimers
        title: qsTr("Spinning on the lock")
        waiters: scene.view.spinners
        counted: scene.view.crowded
    }

    Cell {
        id: flag

        x: holder.x - width - 4
        y: scene.lockY
        width: 116
        height: scene.lockHeight
        visible: scene.view.hasFlag
        name: qsTr("ongoing flush")
        value: scene.view.flag || qsTr("none")
        help: qsTr("What the patch adds: a word that tells latecomers that the work is already being done.")
    }

    Bay {
        id: holder

        x: scene.width - width
        y: scene.lockY
        width: 140
        height: scene.lockHeight
        title: "cgroup_rstat_lock"
        help: qsTr("One lock for the whole machine. Its holder visits every CPU.")
        lit: scene.view.holder !== ""
        note: scene.view.crowded ? scene.view.holder : ""
    }

    Bay {
        id: reclaimers

        y: scene.height - height
        width: scene.view.crowded ? scene.width : helpers.x - 4
        height: scene.rowHeight
        places: scene.view.reclaimers
        title: qsTr("Reclaimers. This wake-up: %1").arg(scene.view.round)
        help: qsTr("One kswapd for each NUMA node. A missed update is one that finished before a request and is not in its answer.")
    }

    Bay {
        id: helpers

        x: scene.view.crowded ? 0 : holder.x
        y: scene.view.crowded ? scene.lockY : reclaimers.y
        width: holder.width
        height: scene.view.crowded ? scene.lockHeight : reclaimers.height
        worded: !scene.view.crowded
        places: 2
        title: qsTr("Updater, periodic")
        help: qsTr("U stands for the machine’s tasks, which update statistics and run out of memory. P flushes on a timer.")
    }

    Repeater {
        model: scene.view.tokens

        BayToken {
            player: scene.view.session.player
            bays: [reclaimers, helpers, completion, queue, holder]
            settled: scene.settled
            crowded: scene.view.crowded
        }
    }
}
