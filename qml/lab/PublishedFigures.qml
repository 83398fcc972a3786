pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Someone else's figures, with their machine and source. With room, the notes stand beside the table.
Column {
    id: figures

    required property IncidentView incident
    readonly property bool wide: width > 500
    readonly property int columns: incident.publishedColumns.length
    readonly property real tableWidth: wide ? Math.min(width * 0.64, 190 + 110 * columns) : width
    // Without room for both, a row's label goes above its values.
    readonly property bool stacked: !wide && columns > 2
    readonly property real cellWidth: stacked ? tableWidth / columns : Math.min(wide ? 110 : 76, (tableWidth - 100) / (columns + (wide ? 0.6 : 0)))

    component Line: Flow {
        id: line

        required property string label
        required property list<string> values
        property bool heading: false
        property real cellWidth
        property bool stacked

        Words {
            width: line.stacked ? line.width : Math.floor(line.width - line.values.length * line.cellWidth)
            visible: !line.stacked || !line.heading
            text: line.heading ? " " : line.label
            font.pixelSize: Theme.controlFont
            wrapMode: Text.Wrap
        }

        Repeater {
            model: line.values.length

            Words {
                required property int index

                width: Math.floor(line.cellWidth)
                leftPadding: Theme.labelGap
                text: line.values[index]
                color: line.heading ? Theme.muted : Theme.text
                font.pixelSize: line.heading || line.stacked ? Theme.noteFont : Theme.controlFont
                font.weight: line.heading ? Font.Normal : Font.DemiBold
                horizontalAlignment: Text.AlignRight
                wrapMode: Text.Wrap
            }
        }
    }

    objectName: "published"
    spacing: Theme.labelGap

    Item {
        width: figures.width
        height: Math.max(machine.height, evidence.height)

        Caption {
            id: machine

            anchors.verticalCenter: parent.verticalCenter
            width: evidence.x - Theme.groupGap
            text: qsTr("Published: %1").arg(figures.incident.publishedMachine)
            wrapMode: Text.Wrap
        }

        PushButton {
            id: evidence

            anchors.right: parent.right
            height: 24
            text: qsTr("Evidence")
            hint: qsTr("Read the reports behind these figures, on the Reports page")
            onClicked: App.openEvidence()
        }
    }

    Grid {
        columns: figures.wide ? 2 : 1
        columnSpacing: Theme.sectionGap
        rowSpacing: Theme.itemGap

        Column {
            spacing: Theme.labelGap

            Line {
                width: figures.tableWidth
                cellWidth: figures.cellWidth
                stacked: figures.stacked
                heading: true
                label: ""
                values: figures.incident.publishedColumns
            }

            Repeater {
                model: figures.incident.published

                Line {
                    width: figures.tableWidth
                    cellWidth: figures.cellWidth
                    stacked: figures.stacked
                }
            }
        }

        Note {
            width: figures.wide ? figures.width - figures.tableWidth - 24 : figures.width
            text: (figures.incident.caveat === "" ? "" : figures.incident.caveat + "\n") + qsTr("Source: %1").arg(figures.incident.source)
            wrapMode: Text.Wrap
        }
    }
}
