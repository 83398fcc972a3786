pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Above, writes pass from the encryptors through the tree to the writer's batch. Below is the modelled CPU.
Item {
    id: scene

    required property WriterView view
    required property bool settled
    readonly property real gap: Theme.sectionGap
    readonly property real trayWidth: (width - encryptors.width) / 2 - gap

    Bay {
        id: encryptors

        width: places > 16 ? 330 : places > 2 ? 262 : 170
        height: model.y - 7
        places: scene.view.encryptors
        title: qsTr("Encryptors, on other CPUs")
        help: qsTr("They finish writes in any order, and stop while the queue’s depth is in flight.")
    }

    Bay {
        id: tree

        x: encryptors.width + scene.gap
        width: scene.trayWidth
        height: encryptors.height
        places: scene.view.depth
        worded: false
        aspect: 1.7
        largest: 28
        title: qsTr("Tree, sorted by sector")
        help: qsTr("A red-black tree under a lock. The writer sleeps only if it finds this empty.")
    }

    Bay {
        id: batch

        x: scene.width - width
        width: scene.trayWidth
        height: encryptors.height
        places: scene.view.depth
        worded: false
        aspect: tree.aspect
        largest: tree.largest
        title: qsTr("W’s batch (%1 sent so far)").arg(scene.view.submitted)
        help: qsTr("The writer takes the whole tree at once, and submits it lowest sector first, a tick for each.")
    }

    Repeater {
        model: 2

        Arrow {
            required property int index

            level: true
            start: Qt.point((index === 0 ? tree.x : batch.x) - scene.gap + 3, encryptors.height / 2)
            end: Qt.point(start.x + scene.gap - 6, start.y)
        }
    }

    Box {
        id: model

        y: scene.height - height
        width: scene.width
        height: Math.max(128, scene.height * 0.47)
        radius: 10
        outline: scene.view.lockedUp ? Theme.danger : Theme.muted
        outlineWidth: scene.view.lockedUp ? 2 : 1

        Caption {
            x: 10
            y: 5
            text: qsTr("One modelled CPU, with no preemption in the kernel. The threads are real; the scheduler is not.")

            Hint {
                text: qsTr("A user thread cannot keep a real CPU to itself. So these threads run only while a model of the scheduler says that they may, and time is counted in its ticks.")
            }
        }
    }

    Bay {
        id: sleepers

        x: 8
        y: model.y + 25
        width: 84
        height: model.height - 33
        places: 2
        worded: false
        title: qsTr("Asleep")
    }

    QueueBay {
        id: runQueue

        x: sleepers.x + sleepers.width + 4
        y: sleepers.y
        width: onCpu.x - x - 4
        height: sleepers.height
        places: scene.view.tasks - 1
        waiters: scene.view.waiting
        title: qsTr("Runnable")
        help: qsTr("Tasks that want the CPU. The one that has had least of it, for its weight, is on the right.")
    }

    Bay {
        id: onCpu

        x: flag.x - width - 4
        y: sleepers.y
        width: 92
        height: sleepers.height
        largest: 46
        lit: true
        title: qsTr("On the CPU")
    }

    Cell {
        id: flag

        x: meters.x - width - 10
        y: sleepers.y
        width: 96
        height: sleepers.height
        name: "need_resched"
        value: scene.view.needResched ? qsTr("up") : qsTr("down")
        help: qsTr("The scheduler’s request for the CPU. User code is preempted at once; a kernel thread has to look at the flag.")
        color: scene.view.needResched ? Theme.waitingWash : Theme.well
    }

    Column {
        id: meters

        x: scene.width - width - 10
        y: sleepers.y
        width: scene.width * 0.31

        Repeater {
            model: scene.view.meters

            Meter {
                width: meters.width
                height: sleepers.height / 3
            }
        }
    }

    Repeater {
        model: scene.view.tokens

        BayToken {
            player: scene.view.session.player
            bays: [encryptors, sleepers, runQueue, onCpu]
            settled: scene.settled
        }
    }

    Repeater {
        model: scene.view.writes

        WriteChip {
            home: bay === WriterView.Encryptors ? encryptors : bay === WriterView.Tree ? tree : batch
            settled: scene.settled
        }
    }
}
