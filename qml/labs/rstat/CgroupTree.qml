pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Each cgroup's total, and beside it the updates that no flush has brought in yet.
Item {
    id: tree

    required property Rows cgroups
    readonly property real nodeHeight: Math.min(38, (height - 14) / 3)
    readonly property real pitch: (height - nodeHeight) / 2

    Caption {
        text: qsTr("Cgroup totals")

        Hint {
            text: qsTr("A total changes only in a flush. The figure with a plus is what it lacks, which no reader can see.")
        }
    }

    Repeater {
        model: tree.cgroups

        Item {
            id: node

            required property string name
            required property int level
            required property real across
            required property real parentAcross
            required property string total
            required property string pending
            required property bool touched
            readonly property real elbow: (tree.pitch - tree.nodeHeight) / 2

            x: across * tree.width
            y: level * tree.pitch

            Repeater {
                model: node.level > 0 ? 3 : 0

                // Up from the node, across, and up to its parent.
                Rectangle {
                    required property int index
                    readonly property real reach: (node.parentAcross - node.across) * tree.width

                    x: [0, Math.min(0, reach), reach][index]
                    y: index === 2 ? -2 * node.elbow : -node.elbow
                    width: index === 1 ? Math.abs(reach) + 1 : 1
                    height: index === 1 ? 1 : node.elbow
                    color: Theme.muted
                }
            }

            Box {
                x: -width / 2
                width: node.level === 2 ? tree.width / 4 - 4 : 124
                height: tree.nodeHeight
                radius: 6
                color: node.pending === "" ? Theme.well : Theme.accentWash
                outline: node.touched ? Theme.text : Theme.line
                outlineWidth: node.touched ? 2 : 1
                Accessible.role: Accessible.StaticText
                Accessible.name: node.name + ": " + node.total + " " + node.pending

                Note {
                    anchors.horizontalCenter: parent.horizontalCenter
                    y: parent.height / 2 - 15
                    text: node.name
                    font.pixelSize: Theme.labelFont
                }

                Row {
                    anchors.horizontalCenter: parent.horizontalCenter
                    y: parent.height / 2 - 2
                    spacing: Theme.labelGap

                    Words {
                        text: node.total
                        font.pixelSize: node.total.length + node.pending.length > 10 ? Theme.labelFont : Theme.controlFont
                        font.weight: Font.Bold
                    }

                    Words {
                        visible: text !== ""
                        text: node.pending
                        color: Theme.accent
                        font.pixelSize: node.total.length + node.pending.length > 10 ? Theme.labelFont : Theme.controlFont
                        font.weight: Font.Bold
                    }
                }
            }
        }
    }
}
