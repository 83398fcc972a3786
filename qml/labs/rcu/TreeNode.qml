pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// One rcu_node. Each bit of its qsmask sits above the child that it stands for.
Item {
    id: node

    required property int level
    required property string name
    required property real from
    required property real to
    required property real childWidth
    required property int bits
    required property int mask
    property real bitWidth

    readonly property real inset: width > 60 ? 3 : 0.5
    readonly property real barHeight: Math.min(30, height - Math.min(9, height / 4))

    Box {
        x: node.inset
        width: node.width - 2 * node.inset
        height: node.barHeight
        radius: Math.min(6, height / 3)
        color: Theme.well
        outline: Theme.line

        Note {
            x: 8
            anchors.verticalCenter: parent.verticalCenter
            visible: node.bitWidth > 110 && parent.height >= 15
            text: node.bitWidth > 196 ? qsTr("%1 qsmask").arg(node.name) : node.name
            font.pixelSize: Theme.labelFont
        }

        Hint {
            text: qsTr("An rcu_node. A 1 in its qsmask is a child that still owes this grace period a quiescent state.")
        }
    }

    Repeater {
        model: node.bits

        Box {
            id: bit

            required property int index
            readonly property bool set: (node.mask >> index & 1) !== 0
            readonly property real room: Math.min(node.bitWidth, node.width - index * node.bitWidth)

            x: index * node.bitWidth + (room - width) / 2
            y: (node.barHeight - height) / 2
            width: Math.min(30, room - 4)
            height: node.barHeight - (node.barHeight > 18 ? 6 : 2)
            radius: Math.min(4, height / 3)
            color: set ? Theme.waiting : Theme.card

            Words {
                anchors.centerIn: parent
                visible: bit.height >= 12 && bit.width >= 9
                text: bit.set ? "1" : "0"
                color: bit.set ? Theme.textOnVersion : Theme.muted
                font.family: Theme.mono
                font.pixelSize: bit.height >= 18 ? Theme.controlFont : Theme.crowdedFont
                font.weight: Font.Bold
            }

            Rectangle {
                x: (bit.width - width) / 2
                y: node.barHeight - bit.y
                width: 2
                height: node.height - node.barHeight
                color: bit.set ? Theme.waiting : Theme.line
            }
        }
    }
}
