pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The readers, under the rcu_node tree or under the lock that they share.
Item {
    id: tree

    required property RcuView view
    readonly property real pitch: width / Math.max(1, view.readers.count)
    readonly property real nodesTop: 33
    readonly property real readersTop: height - 38
    readonly property real levelHeight: (readersTop - nodesTop) / view.levels

    HelperLine {
        width: tree.width
        visible: tree.view.usesRcu
        player: tree.view.session.player
        thread: tree.view.readers.count + 1
        label: "GP"
        role: qsTr("Grace-period thread")
        status: tree.view.gracePeriod
        figure: tree.view.gpSeq
        figureHelp: qsTr("gp_seq counts grace periods. Its low two bits say whether one is running: 0, 1, 4, 5, 8, and so on.")
    }

    Repeater {
        model: tree.view.nodes

        TreeNode {
            x: from * tree.width
            y: tree.nodesTop + level * tree.levelHeight
            width: (to - from) * tree.width
            height: tree.levelHeight
            bitWidth: childWidth * tree.width
        }
    }

    Row {
        anchors.horizontalCenter: parent.horizontalCenter
        y: (tree.readersTop - height) / 2
        visible: !tree.view.usesRcu
        spacing: Theme.labelGap

        Cell {
            width: 200
            name: qsTr("writer (bit 31)")
            value: tree.view.writer
            help: qsTr("Set as soon as the updater wants the lock, which shuts out new readers.")
            color: tree.view.writer === "0" ? Theme.well : Theme.waitingWash
        }

        Cell {
            width: 280
            name: qsTr("readers inside (bits 0–30)")
            value: tree.view.inside
            help: qsTr("Every reader writes to this word twice, so its cache line moves with each read.")
        }
    }

    Repeater {
        model: tree.view.readers

        Reader {
            x: thread * tree.pitch
            y: tree.readersTop
            width: tree.pitch
            height: tree.height - y
            player: tree.view.session.player
        }
    }
}
