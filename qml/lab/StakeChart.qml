pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// A row for each variant, and a column of bars for each gain and price.
Item {
    id: chart

    required property LabSession session
    readonly property IncidentView incident: session.incident
    readonly property int variants: session.variantLabels.length
    readonly property real namesWidth: 142
    readonly property real columnWidth: (width - namesWidth) / incident.stakes.count
    readonly property real headsTop: trade.y + trade.height + 8
    readonly property real rowsTop: headsTop + 38
    readonly property real footHeight: conditions.height + 16
    readonly property real rowHeight: Math.min(64, (height - rowsTop - footHeight) / variants)

    Caption {
        y: Theme.inset
        width: chart.width - 2 * Theme.inset
        text: qsTr("Measured here: %1").arg(App.processor)
        elide: Text.ElideRight
    }

    Words {
        id: trade

        y: 30
        width: chart.width
        text: chart.incident.trade
        wrapMode: Text.Wrap
    }

    Repeater {
        model: chart.incident.stakes

        Item {
            id: head

            required property int index
            required property string title
            required property bool isGain
            required property string reading
            required property string help

            x: chart.namesWidth + index * chart.columnWidth
            y: chart.headsTop
            width: chart.columnWidth - Theme.gap
            height: 34

            Words {
                width: head.width
                text: head.title
                color: head.isGain ? Theme.holding : Theme.danger
                font.weight: Font.DemiBold
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: Theme.labelFont
                elide: Text.ElideRight
            }

            Note {
                y: 18
                text: head.reading
                font.pixelSize: Theme.labelFont
            }

            Hint {
                text: head.help
            }
        }
    }

    Repeater {
        model: chart.variants

        Box {
            id: row

            required property int index

            x: -Theme.itemGap
            y: chart.rowsTop + index * chart.rowHeight
            width: chart.width + 2 * Theme.itemGap
            height: chart.rowHeight
            radius: 6
            color: index === chart.session.variant ? Theme.accentWash : "transparent"

            Row {
                x: Theme.itemGap
                anchors.verticalCenter: parent.verticalCenter
                spacing: Theme.itemGap

                Words {
                    id: name

                    text: chart.session.variantLabels[row.index]
                    font.pixelSize: Theme.controlFont
                    font.weight: Font.DemiBold
                }

                Note {
                    anchors.baseline: name.baseline
                    visible: x + width < chart.namesWidth - 4
                    text: row.index === chart.incident.before ? qsTr("before") : row.index === chart.incident.fix ? qsTr("fix") : ""
                    font.pixelSize: Theme.labelFont
                }
            }

            Item {
                width: chart.namesWidth
                height: row.height

                Hint {
                    text: chart.session.variantHelp[row.index]
                }
            }
        }
    }

    Repeater {
        model: chart.incident.bars

        StakeBar {
            x: chart.namesWidth + stake * chart.columnWidth
            y: chart.rowsTop + variant * chart.rowHeight
            width: chart.columnWidth - Theme.gap
            height: chart.rowHeight
        }
    }

    Note {
        id: conditions

        y: chart.height - height - Theme.gap
        width: chart.width
        text: chart.incident.conditions
        font.pixelSize: Theme.labelFont
        wrapMode: Text.Wrap
    }
}
