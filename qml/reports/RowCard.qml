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
            x: Theme.inset
            width: buttons.x - 2 * Theme.gap
            text: card.side + (card.side !== "" && card.view.name !== "" ? ": " : "") + card.view.name
            font.pixelSize: Theme.bodyFont
            font.weight: Font.Bold
        }

        Row {
            id: buttons

            x: words.width - width - Theme.groupGap
            y: 7
            height: 26

            PushButton {
                visible: card.view.zoomed
                height: 26
                text: qsTr("Zoom out")
                onClicked: card.view.zoom(-1)
            }

            PushButton {
                visible: card.view.trial !== ""
                height: 26
                primary: true
                text: qsTr("Try this lock here")
                hint: card.view.trial
                onClicked: card.view.tryLock()
            }

            ExportButton {
                visible: card.view.bars.count > 0
                anchors.verticalCenter: parent.verticalCenter
                subject: flame.whole
                title: qsTr("Flame graph")
            }
        }

        Note {
            id: remark

            x: Theme.inset
            y: 35
            width: words.width - 2 * Theme.inset
            text: (card.view.remark + " " + card.view.nothing).trim()
            wrapMode: Text.Wrap
        }

        Item {
            id: drawing

            x: Theme.inset
            y: remark.y + (remark.text === "" ? 0 : remark.height + 3)
            width: words.width - 2 * Theme.inset
            height: words.height - y - Theme.itemGap

            FlameGraph {
                id: flame

                anchors.fill: parent
                visible: card.view.bars.count > 0
                view: card.view
            }

            Scroller {
                id: sites

                anchors.fill: parent
                anchors.leftMargin: -Theme.labelGap
                anchors.rightMargin: -Theme.groupGap
                visible: card.view.waiters.count + card.view.holders.count > 0

                Grid {
                    id: lists

                    readonly property real each: (parent.width - (columns - 1) * columnSpacing) / columns

                    columns: sites.width > 700 && card.view.holders.count > 0 ? 2 : 1
                    columnSpacing: Theme.sectionGap
                    rowSpacing: Theme.groupGap

                    SiteList {
                        width: lists.each
                        heading: card.format === "lock_stat" ? qsTr("Waiters called from") : qsTr("The waiter’s stack, innermost first")
                        meaning: card.format === "lock_stat" ? qsTr("Where a CPU found the lock taken, and how often. The kernel keeps only the first four places that it sees.") : qsTr("The stack of one of the waits that this row adds up.")
                        sites: card.view.waiters
                    }

                    SiteList {
                        width: lists.each
                        heading: qsTr("The holder had taken it in")
                        meaning: qsTr("Where the lock had last been taken when a waiter arrived. These are the critical sections to shorten.")
                        sites: card.view.holders
                    }
                }
            }
        }
    }
}
