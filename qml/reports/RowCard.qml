pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// What the report has under the chosen row.
Item {
    id: card

    required property RowView view
    required property string format
    required property string side // "Before" or "After", in a comparison
    readonly property bool plotOnly: format === "fio" && view.nothing === ""
    // A lock's times are plotted if its sites leave room.
    readonly property real plotHeight: height - words.needed - Theme.gap
    readonly property bool plotToo: format === "lock_stat" && view.name !== "" && plotHeight > 150

    PlotCard {
        anchors.bottom: parent.bottom
        width: card.width
        height: card.plotToo ? card.plotHeight : card.height
        visible: card.plotOnly || card.plotToo
        chart: card.view.times
    }

    Card {
        id: words

        readonly property real needed: Math.max(192, drawing.y + lists.height + 20)

        width: card.width
        height: card.plotToo ? needed : card.height
        visible: !card.plotOnly

        Mono {
            anchors.verticalCenter: buttons.verticalCenter
            x: 12
            width: buttons.x - 20
            text: card.side + (card.side !== "" && card.view.name !== "" ? ": " : "") + card.view.name
            font.pixelSize: 14
            font.weight: Font.Bold
        }

        Row {
            id: buttons

            x: words.width - width - 8
            y: 7
            height: 26

            PushButton {
                visible: card.view.zoomed
                height: 26
                text: "Zoom out"
                onClicked: card.view.zoom(-1)
            }

            PushButton {
                visible: card.view.trial !== ""
                height: 26
                primary: true
                text: "Try this lock here"
                hint: card.view.trial
                onClicked: card.view.tryLock()
            }

            ExportButton {
                visible: card.view.bars.count > 0
                anchors.verticalCenter: parent.verticalCenter
                subject: flame.whole
                title: "Flame graph"
            }
        }

        Note {
            id: remark

            x: 12
            y: 35
            width: words.width - 24
            text: (card.view.remark + " " + card.view.nothing).trim()
            wrapMode: Text.Wrap
        }

        Item {
            id: drawing

            x: 12
            y: remark.y + (remark.text === "" ? 0 : remark.height + 3)
            width: words.width - 24
            height: words.height - y - 6

            FlameGraph {
                id: flame

                anchors.fill: parent
                visible: card.view.bars.count > 0
                view: card.view
            }

            Scroller {
                id: sites

                anchors.fill: parent
                anchors.leftMargin: -4
                anchors.rightMargin: -8
                visible: card.view.waiters.count + card.view.holders.count > 0

                Grid {
                    id: lists

                    readonly property real each: (parent.width - (columns - 1) * columnSpacing) / columns

                    columns: sites.width > 700 && card.view.holders.count > 0 ? 2 : 1
                    columnSpacing: 24
                    rowSpacing: 8

                    SiteList {
                        width: lists.each
                        heading: card.format === "lock_stat" ? "Waiters called from" : "The waiter’s stack, innermost first"
                        meaning: card.format === "lock_stat" ? "Where a CPU found the lock taken, and how often. The kernel keeps only the first four places that it sees." : "The stack of one of the waits that this row adds up."
                        sites: card.view.waiters
                    }

                    SiteList {
                        width: lists.each
                        heading: "The holder had taken it in"
                        meaning: "Where the lock had last been taken when a waiter arrived. These are the critical sections to shorten."
                        sites: card.view.holders
                    }
                }
            }
        }
    }
}
