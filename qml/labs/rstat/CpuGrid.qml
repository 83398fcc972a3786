pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The updates that wait on each CPU, and how far the flush under way has come.
Item {
    id: grid

    required property Rows cpus
    readonly property int columns: cpus.count <= 8 ? Math.max(1, cpus.count) : cpus.count <= 16 ? 8 : cpus.count <= 64 ? 16 : 32
    readonly property real cellWidth: Math.min(90, (width + 2) / columns)
    readonly property real cellHeight: (height - 18) / Math.max(1, Math.ceil(cpus.count / columns))

    Caption {
        text: qsTr("Pending on each CPU")
    }

    Swatch {
        anchors.right: parent.right
        text: qsTr("passed by this flush")
        colour: Theme.holding
        thickness: 3
    }

    Repeater {
        model: grid.cpus

        Box {
            id: cell

            required property int cpu
            required property int pending
            required property bool visited
            required property bool touched
            readonly property bool roomy: width >= 40 && height >= 38

            x: cpu % grid.columns * grid.cellWidth
            y: 20 + Math.floor(cpu / grid.columns) * grid.cellHeight
            width: grid.cellWidth - 2
            height: grid.cellHeight - 2
            radius: roomy ? 6 : 2
            color: pending > 0 ? (width < 16 ? Theme.accent : Theme.accentWash) : visited ? Theme.holdingWash : Theme.well
            outline: touched ? Theme.text : "transparent"
            outlineWidth: 2

            Note {
                anchors.horizontalCenter: parent.horizontalCenter
                y: parent.height / 2 - 20
                visible: cell.roomy
                text: qsTr("CPU %1").arg(cell.cpu)
                font.pixelSize: Theme.labelFont
            }

            Words {
                anchors.centerIn: parent
                anchors.verticalCenterOffset: cell.roomy ? 6 : -1
                visible: cell.width >= 16 && (cell.roomy || cell.pending > 0)
                text: cell.roomy && cell.pending > 0 ? "+" + cell.pending : cell.pending > 999 ? qsTr("1k+") : cell.pending
                color: cell.pending > 0 ? Theme.accent : Theme.muted
                font.pixelSize: cell.roomy ? Theme.headingFont : cell.pending > 99 ? Theme.leastFont : Theme.labelFont
                font.weight: Font.Bold
            }

            Rectangle {
                x: 2
                y: cell.height - height - (cell.roomy ? 3 : 0)
                width: cell.width - 4
                height: cell.roomy ? 4 : 2
                visible: cell.visited
                color: Theme.holding
            }
        }
    }
}
