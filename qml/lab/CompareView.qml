import QtQuick
import QtQuick.Layouts
import Lockstep

// The variants' gains and prices as measured here, over the figures that were published.
ColumnLayout {
    id: view

    required property LabSession session
    readonly property IncidentView incident: session.incident

    spacing: Theme.gap

    Stage {
        least: Qt.size(760, 360 + 22 * view.session.variantLabels.length)
        tallest: 1000
        Layout.fillWidth: true
        Layout.fillHeight: true

        Card {
            id: upper

            width: parent.width
            height: lower.y - Theme.gap

            StakeChart {
                anchors.fill: parent
                anchors.leftMargin: Theme.padding
                anchors.rightMargin: Theme.padding
                session: view.session
            }

            ExportButton {
                x: upper.width - width - Theme.itemGap
                y: 7
                subject: upper
                title: qsTr("%1 compared").arg(view.session.title)
                enabled: view.incident.rounds > 0
            }
        }

        Card {
            id: lower

            anchors.bottom: parent.bottom
            width: parent.width
            height: published.height + 2 * Theme.inset

            PublishedFigures {
                id: published

                x: Theme.padding
                y: Theme.inset
                width: parent.width - 2 * x
                incident: view.incident
            }
        }
    }

    Card {
        objectName: "transport"
        implicitHeight: 50
        Layout.fillWidth: true

        RowLayout {
            anchors.fill: parent
            anchors.leftMargin: Theme.gap
            anchors.rightMargin: Theme.padding
            spacing: Theme.padding

            PushButton {
                text: view.incident.running ? qsTr("Cancel") : qsTr("Run again")
                hint: view.incident.running ? qsTr("Stop, and keep the rounds so far (Space)") : qsTr("Drop these figures, and measure afresh (Space)")
                primary: !view.incident.running
                Layout.preferredWidth: 90
                onClicked: view.session.togglePlay()
            }

            ThemedProgressBar {
                value: view.incident.share
                Layout.fillWidth: true
                Accessible.name: view.incident.status
            }

            Note {
                objectName: "compare status"
                text: view.incident.status
                horizontalAlignment: Text.AlignRight
                Layout.minimumWidth: 90
            }
        }
    }
}
