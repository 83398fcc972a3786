import QtQuick
import QtQuick.Layouts
import Lockstep

ColumnLayout {
    id: header

    required property LabSession session
    property bool panelOpen
    property Component controls

    signal panelToggled

    spacing: Theme.gap
    Layout.fillHeight: false

    RowLayout {
        ColumnLayout {
            spacing: 1

            Words {
                text: header.session.title
                font.pixelSize: 22
                font.weight: Font.Bold
                Accessible.role: Accessible.Heading
                Accessible.name: text
            }

            Words {
                text: header.session.question
                color: Theme.muted
                elide: Text.ElideRight
                Layout.fillWidth: true
            }
        }

        PushButton {
            text: header.panelOpen ? "Hide panel" : "Show panel"
            hint: "The guide, the settings and the figures (F9)"
            Layout.alignment: Qt.AlignTop
            onClicked: header.panelToggled()
        }
    }

    RowLayout {
        spacing: Theme.gap

        Segmented {
            labels: header.session.variantLabels
            hints: header.session.variantHelp
            current: header.session.variant
            onChosen: index => header.session.variant = index
        }

        Slot {
            component: header.controls
        }

        Item {
            Layout.fillWidth: true
        }

        Segmented {
            objectName: "modes"
            labels: ["Step", "Slow motion", "Full speed"]
            hints: ["Every thread is parked. You release one, for one transition.", "A timer releases the threads in a seeded random order.", "The threads are pinned and run free. Capture records a moment of it."]
            current: header.session.mode
            onChosen: index => header.session.mode = index
        }
    }
}
