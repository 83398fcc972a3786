pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The selected sweep at one value of its axis.
Card {
    id: table

    required property ResultsView results
    property int type: Theme.noteFont
    readonly property real inner: width - 24
    readonly property list<real> edges: Array.of(0, 0.15, 0.26, 0.42, 0.675, 0.755, 0.835, 0.915, 1).map(share => share * inner)

    objectName: "summary"
    implicitHeight: body.y + body.height + Theme.itemGap

    ThemedComboBox {
        objectName: "value"
        x: Theme.itemGap
        y: 5
        width: Math.min(implicitWidth, table.inner * 0.2)
        implicitHeight: 26
        hint: qsTr("Where on the axis the table is")
        displayText: qsTr("At %1").arg(currentText)
        model: table.results.values
        current: table.results.value
        onActivated: index => table.results.value = index
    }

    ThemedComboBox {
        objectName: "baseline"
        x: table.edges[3] + 18
        y: 5
        width: Math.min(implicitWidth, table.inner * 0.23)
        implicitHeight: 26
        hint: qsTr("The median of the ratios to this variant’s run in the same round, with its 95% interval. There is no clear difference unless all of the interval is more than 2% away from 1.")
        displayText: qsTr("Against %1").arg(currentText)
        model: table.results.variants
        current: table.results.baseline
        onActivated: index => table.results.baseline = index
    }

    Item {
        x: Theme.inset
        y: 18 - table.type * 0.62

        Repeater {
            model: [qsTr("Median"), qsTr("95% interval"), qsTr("Wait p50"), qsTr("p99"), qsTr("p99.9"), qsTr("Fairness")]

            SummaryCell {
                id: head

                required property int index
                required property string modelData

                edges: table.edges
                font.pixelSize: table.type
                column: index + (index < 2 ? 1 : 2)
                text: modelData
                color: Theme.muted
                font.weight: Font.DemiBold

                Hint {
                    text: head.index === 0 ? qsTr("Half of the runs were above this, and half below.") : head.index === 1 ? qsTr("Where the true median lies, 95 times in 100. It takes at least 6 rounds.") : head.index === 5 ? qsTr("Jain’s index of the threads’ shares: 1 if they are equal, 1/n if one thread takes all.") : qsTr("Of the acquisitions that had to wait, this percentage waited less. The median over the runs.")
                }
            }
        }
    }

    Column {
        id: body

        x: Theme.inset
        y: 35

        Repeater {
            model: table.results.table

            Item {
                id: row

                required property string variant
                required property int hue
                required property string median
                required property string interval
                required property string verdict
                required property bool clear
                required property list<string> beside
                readonly property list<string> cells: Array.of(variant, median, interval, verdict).concat(Array.from(beside))

                objectName: "row " + variant
                width: table.inner
                height: Math.round(table.type * 1.6)
                Accessible.role: Accessible.Row
                Accessible.name: Array.from(cells).join(", ")

                Rectangle {
                    width: row.width
                    height: 1
                    color: Theme.line
                }

                Box {
                    anchors.verticalCenter: parent.verticalCenter
                    visible: row.hue >= 0
                    width: 4
                    height: table.type
                    radius: 2
                    color: Theme.ink.paper.valid ? Theme.ink.curveColour(row.hue) : "" // reads paper, to follow the theme
                }

                Repeater {
                    model: 8

                    SummaryCell {
                        required property int index

                        anchors.verticalCenter: row.verticalCenter
                        edges: table.edges
                        font.pixelSize: table.type
                        column: index
                        leftPadding: index === 0 ? Theme.gap : 0
                        text: row.cells[index] ?? ""
                        color: index === 2 || (index === 3 && !row.clear) ? Theme.muted : Theme.text
                        font.weight: index < 2 || (index === 3 && row.clear) ? Font.DemiBold : Font.Normal
                    }
                }
            }
        }
    }
}
