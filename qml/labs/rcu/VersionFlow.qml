pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Each version on its way from current, through the callback segments, to freed.
Item {
    id: flow

    required property RcuView view
    property bool settled
    readonly property real boxTop: 33
    readonly property real arrowRoom: 12
    readonly property real span: width + arrowRoom

    HelperLine {
        width: flow.width
        player: flow.view.session.player
        thread: flow.view.readers.count
        label: "U"
        role: qsTr("Updater")
        status: flow.view.updater
        figure: flow.view.pending
        figureHelp: qsTr("Memory that cannot be freed yet: RCU’s price for readers that never wait.")
    }

    Repeater {
        model: flow.view.stages

        Box {
            id: box

            required property string name
            required property string detail
            required property string help
            required property string more
            required property real from
            required property real to
            required property bool segment

            x: from * flow.span
            y: flow.boxTop
            width: (to - from) * flow.span - flow.arrowRoom
            height: flow.height - y
            radius: 7
            color: segment ? Theme.well : "transparent"
            outline: Theme.line

            Caption {
                anchors.horizontalCenter: parent.horizontalCenter
                y: 4
                text: box.name
            }

            Note {
                anchors.horizontalCenter: parent.horizontalCenter
                y: box.height - 17
                text: box.more + (box.more !== "" && box.detail !== "" ? " · " : "") + box.detail
                font.pixelSize: Theme.labelFont
            }

            Note {
                x: box.width + (flow.arrowRoom - width) / 2
                anchors.verticalCenter: parent.verticalCenter
                visible: box.to < 0.999
                text: "›"
                font.pixelSize: Theme.leadFont
            }

            Hint {
                text: box.help
            }
        }
    }

    Repeater {
        model: flow.view.versions

        Box {
            id: chip

            required property int number
            required property real from
            required property real to
            required property int slot
            required property int places
            required property bool freed

            x: (from + to) / 2 * flow.span - flow.arrowRoom / 2 + (slot - places / 2) * (width + 3) + 1.5
            y: flow.boxTop + 23
            width: Math.max(34, 16 + 8 * String(number).length)
            height: 22
            radius: 5
            color: freed ? Theme.well : Theme.versionColour(number)

            Behavior on x {
                enabled: flow.settled

                Glide {
                }
            }

            Words {
                anchors.centerIn: parent
                text: qsTr("v%1").arg(chip.number)
                color: chip.freed ? Theme.muted : Theme.textOnVersion
                font.pixelSize: Theme.noteFont
                font.weight: Font.DemiBold
                font.strikeout: chip.freed
            }
        }
    }
}
