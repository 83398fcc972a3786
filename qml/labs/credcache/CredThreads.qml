pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Every thread: running, in the queue for the cache's lock, or holding it.
Item {
    id: line

    required property CredcacheView view
    property bool settled

    readonly property int count: Math.max(1, view.threads.count)
    readonly property bool worded: count <= 5
    readonly property real size: worded ? 34 : count <= 18 ? 28 : 18
    readonly property real roof: 18
    readonly property real holderWidth: worded ? 92 : 52
    readonly property real homeWidth: worded ? 384 : (width - holderWidth - 16) / 2
    readonly property real queueWidth: width - homeWidth - holderWidth - 16
    readonly property int columns: worded ? count : count <= 18 ? 9 : 17
    readonly property real rowPitch: (height - roof - 4) / Math.ceil(count / columns)
    readonly property real queuePitch: queueWidth / (worded ? Math.max(3, count - 1) : columns)

    function middleOf(zone: int, place: int): point {
        const y = roof + (worded ? 28 : 2 + (Math.floor(place / columns) + 0.5) * rowPitch);
        if (zone === CredcacheView.Holder)
            return Qt.point(width - holderWidth / 2, worded ? y : (roof + height) / 2);
        if (zone === CredcacheView.Queue)
            return Qt.point(width - holderWidth - 6 - (place % columns + 0.5) * queuePitch, y);
        return Qt.point((place % columns + 0.5) * homeWidth / columns, y);
    }

    Caption {
        text: qsTr("Running")
    }

    Caption {
        x: line.homeWidth + 12
        text: qsTr("Queue for the cache’s lock")
    }

    Caption {
        x: line.width - (line.holderWidth + width) / 2
        text: qsTr("Holder")
    }

    Box {
        x: line.homeWidth + 8
        y: line.roof
        width: line.queueWidth + 4
        height: line.height - y
        radius: 8
        color: Theme.well

        Hint {
            text: qsTr("A ticket lock, as on x86 in 2012. There is one for the whole table, however many buckets it has.")
        }
    }

    Box {
        x: line.width - width
        y: line.roof
        width: line.holderWidth
        height: line.height - y
        radius: 8
        color: Theme.holdingWash
        outline: Theme.holding
    }

    Repeater {
        model: line.view.threads

        Item {
            id: self

            required property int thread
            required property string label
            required property int zone
            required property int place
            required property string status
            required property bool reading

            x: line.middleOf(zone, place).x
            y: line.middleOf(zone, place).y

            Behavior on x {
                enabled: line.settled

                Glide {
                }
            }

            Behavior on y {
                enabled: line.settled

                Glide {
                }
            }

            // A square behind the round token, so that it does not rest on colour alone.
            Box {
                anchors.centerIn: parent
                width: line.size + (line.count <= 18 ? 8 : 2)
                height: width
                visible: self.reading
                radius: 3
                color: Theme.versionColour(0)
                opacity: Theme.dark ? 0.55 : 1
            }

            Token {
                anchors.centerIn: parent
                size: line.size
                player: line.view.session.player
                thread: self.thread
                hue: self.thread === line.count - 1 ? -1 : self.thread
                text: self.label
                status: self.reading ? qsTr("%1, in RCU").arg(self.status) : self.status
            }

            Note {
                x: -width / 2
                y: line.size / 2 + 6
                width: self.zone === CredcacheView.Queue ? line.queuePitch - 4 : self.zone === CredcacheView.Holder ? line.holderWidth - 4 : line.homeWidth / line.count - 12
                visible: line.worded
                text: self.status
                color: Theme.text
                font.pixelSize: Theme.labelFont
                lineHeight: 0.9
                wrapMode: Text.Wrap
                horizontalAlignment: Text.AlignHCenter
            }
        }
    }
}
