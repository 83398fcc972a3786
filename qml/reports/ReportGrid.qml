pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// A report's rows. The bar under a name shows the figure that they are sorted by.
Card {
    id: grid

    required property ReportTable table
    readonly property int type: room > 1400 ? Theme.bodyFont : table.crowded ? Theme.noteFont : Theme.controlFont
    readonly property int rowHeight: type + 11
    readonly property real room: width - 30

    objectName: "table"
    implicitHeight: 13 + header.height + Math.max(1, table.count) * rowHeight
    onRoomChanged: table.fit(room, type)
    onTypeChanged: table.fit(room, type)

    Item {
        x: Theme.itemGap
        y: Theme.labelGap
        width: grid.width - 2 * Theme.itemGap
        height: header.height
        clip: true

        Row {
            id: header

            x: 6 - list.contentX
            height: grid.table.crowded ? 34 : 26

            Repeater {
                model: grid.table.columns

                Pressable {
                    id: column

                    required property int index
                    required property string heading
                    required property string meaning
                    readonly property bool numeric: grid.table.numeric[index] ?? false
                    readonly property bool sorts: grid.table.sortColumn === index

                    width: grid.table.widths[index] ?? 0
                    height: header.height
                    text: heading
                    hint: heading + ": " + meaning
                    onClicked: grid.table.sortBy(index)

                    contentItem: Note {
                        leftPadding: column.numeric || column.index === 0 ? 0 : Theme.inset
                        text: (grid.table.crowded ? column.heading.replace("-", "-\n") : column.heading) + (!column.sorts ? "" : grid.table.descending ? "↓" : "↑")
                        color: column.sorts || column.hovered ? Theme.accent : Theme.muted
                        font.pixelSize: grid.type - 1
                        font.weight: Font.Medium
                        horizontalAlignment: column.numeric ? Text.AlignRight : Text.AlignLeft
                        verticalAlignment: Text.AlignVCenter
                    }
                }
            }
        }
    }

    Rectangle {
        x: Theme.itemGap
        y: list.y - 1
        width: list.width
        height: 1
        color: Theme.line
    }

    ListView {
        id: list

        anchors.fill: parent
        anchors.margins: Theme.itemGap
        anchors.topMargin: header.height + Theme.itemGap
        model: grid.visible ? grid.table : null
        contentWidth: Math.max(width, grid.table.totalWidth + 18)
        flickableDirection: Flickable.AutoFlickIfNeeded
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        cacheBuffer: 0 // rows made in the background could outlive their model
        Accessible.role: Accessible.Table

        ScrollBar.vertical: CodeScrollBar {
        }

        ScrollBar.horizontal: CodeScrollBar {
        }

        Connections {
            function onCurrentChanged(): void {
                list.positionViewAtIndex(grid.table.current, ListView.Contain);
            }

            target: grid.table
        }

        delegate: Rectangle {
            id: line

            required property int index
            required property list<string> cells
            required property real share

            width: list.contentWidth
            height: grid.rowHeight
            color: index === grid.table.current ? Theme.accentWash : hover.hovered ? Theme.well : "transparent"
            Accessible.role: Accessible.Row
            Accessible.name: Array.from(cells).join(", ")

            HoverHandler {
                id: hover
            }

            TapHandler {
                onTapped: grid.table.current = line.index
            }

            Rectangle {
                x: Theme.itemGap
                y: parent.height - 3
                width: line.share * ((grid.table.widths[0] ?? 0) - 8)
                height: 2
                visible: grid.table.numeric[0] === false
                color: Theme.accent
                opacity: 0.6
            }

            Row {
                x: Theme.itemGap

                Repeater {
                    model: line.cells.length

                    Words {
                        id: cell

                        required property int index
                        readonly property bool numeric: grid.table.numeric[index] ?? false

                        width: grid.table.widths[index] ?? 0
                        height: grid.rowHeight
                        leftPadding: numeric || index === 0 ? 0 : Theme.inset
                        text: line.cells[index] ?? ""
                        font.family: numeric ? Theme.sans : Theme.mono
                        font.preferShaping: numeric
                        font.pixelSize: grid.type
                        elide: numeric ? Text.ElideNone : Text.ElideRight
                        horizontalAlignment: numeric ? Text.AlignRight : Text.AlignLeft
                        verticalAlignment: Text.AlignVCenter

                        Hint {
                            visible: cell.truncated
                            text: cell.text
                        }
                    }
                }
            }
        }
    }
}
