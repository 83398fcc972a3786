pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The buckets with their chains, and beside them the credentials that have been evicted.
Item {
    id: table

    required property CredcacheView view
    property bool settled

    readonly property real roof: 20
    readonly property real zoom: view.closeUp ? 1.7 : 1
    readonly property real fullWidth: 152 * zoom
    readonly property real fullPitch: (height - roof) / (view.closeUp ? 2 : 4)
    readonly property real evictedX: width - fullWidth - 4
    readonly property real link: view.roomy ? 18 : 10
    readonly property real headWidth: 30
    readonly property int rows: view.closeUp ? 2 : view.roomy ? 4 : Math.min(8, Math.max(4, view.buckets.count))
    readonly property real pitch: (height - roof) / rows
    readonly property real chainWidth: (evictedX - 14) / (view.buckets.count > 8 ? 2 : 1)
    readonly property real chipWidth: view.roomy ? fullWidth : (chainWidth - headWidth - 30) / view.places - link

    function chainAt(slot: int): point {
        return Qt.point(Math.floor(slot / rows) * chainWidth, roof + slot % rows * pitch);
    }

    Caption {
        text: table.view.tableTitle
    }

    Note {
        x: table.evictedX - width - 24
        visible: !table.view.roomy
        text: qsTr("Each credential shows its uid and its count")
    }

    Row {
        x: table.evictedX - width - 24
        visible: table.view.roomy
        spacing: Theme.labelGap

        PointerMark {
            label: "T"
            counted: true
        }

        Note {
            text: qsTr("has a reference")
            rightPadding: Theme.groupGap
        }

        PointerMark {
            label: "T"
        }

        Note {
            text: qsTr("has only a pointer")
        }
    }

    Caption {
        x: table.evictedX
        text: table.view.evictedTitle

        Hint {
            text: qsTr("No new lookup can find these. A thread that found one earlier may still have a pointer to it.")
        }
    }

    Rectangle {
        x: table.evictedX - 11
        width: 1
        height: table.height
        color: Theme.line
    }

    Repeater {
        model: table.view.buckets

        Item {
            id: bucket

            required property int slot
            required property int number
            required property int shown
            required property string more

            x: table.chainAt(slot).x
            y: table.chainAt(slot).y
            height: table.pitch - (table.view.roomy ? 4 : 2)

            Box {
                width: table.headWidth
                height: bucket.height
                radius: 4
                color: Theme.well

                Note {
                    anchors.centerIn: parent
                    text: bucket.number
                    font.family: Theme.mono
                    font.pixelSize: bucket.number > 99 ? Theme.labelFont : Theme.noteFont
                }

                Hint {
                    text: qsTr("Bucket %1: the head of a chain, which lookups walk under RCU.").arg(bucket.number)
                }
            }

            Repeater {
                model: bucket.shown

                Arrow {
                    required property int index

                    level: true
                    start: Qt.point(table.headWidth + index * (table.chipWidth + table.link), bucket.height / 2)
                    end: Qt.point(start.x + table.link, start.y)
                }
            }

            Note {
                anchors.verticalCenter: parent.verticalCenter
                x: table.headWidth + bucket.shown * (table.chipWidth + table.link) + 2
                text: bucket.more
                font.pixelSize: Theme.labelFont
            }
        }
    }

    Repeater {
        model: table.view.creds

        CredChip {
            readonly property bool evicted: slot < 0

            x: evicted ? table.evictedX : table.chainAt(slot).x + table.headWidth + table.link + place * (table.chipWidth + table.link)
            y: evicted ? table.roof + place * table.fullPitch : table.chainAt(slot).y
            width: (roomy ? table.fullWidth : table.chipWidth) / scale
            height: (roomy ? table.fullPitch - 4 : table.pitch - 2) / scale
            scale: table.zoom
            transformOrigin: Item.TopLeft
            roomy: table.view.roomy || evicted
            collector: table.view.threads.count - 1

            Behavior on x {
                enabled: table.settled

                Glide {
                }
            }

            Behavior on y {
                enabled: table.settled

                Glide {
                }
            }
        }
    }
}
