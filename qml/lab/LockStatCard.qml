pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

Card {
    id: card

    required property LockTable table
    readonly property real nameWidth: Math.max(112, width * 0.14)
    readonly property real cellWidth: (width - nameWidth - 22) / table.columns.count
    readonly property int type: cellWidth > 70 ? Theme.controlFont : cellWidth > 50 ? Theme.labelFont : Theme.crowdedFont
    readonly property int rowHeight: type + 8

    objectName: "lock_stat"
    implicitHeight: list.y + list.height + 7

    Caption {
        x: Theme.inset
        y: Theme.groupGap
        text: "lock_stat"

        Hint {
            text: qsTr("The columns of the kernel’s /proc/lock_stat, counted here since these threads started. Click one to sort by it.")
        }
    }

    Row {
        id: headings

        x: 12 + card.nameWidth
        y: Theme.itemGap

        Repeater {
            model: card.table.columns

            Pressable {
                id: column

                required property int index
                required property string heading
                required property string upper
                required property string lower
                required property string meaning
                readonly property bool sorts: card.table.sortColumn === index

                text: heading
                hint: heading + ": " + meaning
                width: card.cellWidth
                onClicked: card.table.sortBy(index)

                contentItem: Note {
                    text: column.upper + "\n" + column.lower + (!column.sorts ? "" : card.table.descending ? "↓" : "↑")
                    color: column.sorts || column.hovered ? Theme.accent : Theme.muted
                    font.pixelSize: card.type - 1
                    horizontalAlignment: Text.AlignRight
                }
            }
        }
    }

    Rectangle {
        x: Theme.inset
        y: list.y - Theme.lineGap
        width: card.width - 22
        height: 1
        color: Theme.line
    }

    Note {
        anchors.centerIn: list
        visible: list.count === 0
        text: qsTr("No lock has been taken.")
    }

    ListView {
        id: list

        x: Theme.inset
        y: headings.y + headings.height + 5
        width: card.width - 22
        height: card.rowHeight * (count > 4 ? 3.6 : Math.max(1, count)) // part of a row shows that it scrolls
        clip: true
        cacheBuffer: 0 // rows made in the background could outlive their model
        boundsBehavior: Flickable.StopAtBounds
        model: card.table.rows

        delegate: Row {
            id: lock

            required property string name
            required property list<string> cells
            required property string sites

            Words {
                width: card.nameWidth
                height: card.rowHeight
                text: lock.name
                font.pixelSize: card.type
                font.weight: Font.DemiBold
                verticalAlignment: Text.AlignVCenter

                Hint {
                    text: lock.sites
                }
            }

            Repeater {
                model: card.table.columns.count

                Words {
                    required property int index

                    width: card.cellWidth
                    height: card.rowHeight
                    text: lock.cells[index] ?? ""
                    font.pixelSize: card.type
                    horizontalAlignment: Text.AlignRight
                    verticalAlignment: Text.AlignVCenter
                }
            }
        }
    }
}
