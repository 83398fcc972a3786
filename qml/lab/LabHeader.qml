import QtQuick
import QtQuick.Layouts
import Lockstep

ColumnLayout {
    id: header

    required property LabSession session
    property bool panelOpen
    property Component controls
    property Component actions
    readonly property IncidentView incident: session.incident

    // Many variants and four modes fit a small window only with less air between them.
    readonly property int segments: variants.labels.length + modes.labels.length
    readonly property real labelsWidth: variants.textWidth + modes.textWidth + extra.implicitWidth
    readonly property int air: Math.max(3, Math.min(11, Math.floor((width - labelsWidth - 44) / segments / 2)))

    signal panelToggled

    spacing: 0
    Layout.fillHeight: false

    RowLayout {
        spacing: Theme.itemGap
        Layout.bottomMargin: Theme.bare ? Theme.labelGap : Theme.hairline

        Words {
            text: header.session.title
            font.pixelSize: Theme.titleFont
            font.weight: Font.Bold
            elide: Text.ElideRight
            Layout.fillWidth: true
            Accessible.role: Accessible.Heading
            Accessible.name: text
        }

        ThemedSwitch {
            visible: header.incident !== null
            text: qsTr("The fix")
            hint: header.incident ? header.incident.fixHelp : ""
            checked: header.incident !== null && header.session.variant === header.incident.fix
            onToggled: header.session.toggleFix()
        }

        Slot {
            visible: component !== null
            component: header.actions
        }

        PushButton {
            text: header.panelOpen ? qsTr("Hide panel") : qsTr("Show panel")
            hint: qsTr("The guide, the settings and the figures (F9)")
            onClicked: header.panelToggled()
        }
    }

    Words {
        visible: !Theme.bare
        text: header.session.question
        color: Theme.muted
        elide: Text.ElideRight
        Layout.fillWidth: true
        Layout.bottomMargin: Theme.itemGap
    }

    Item {
        implicitHeight: variants.height
        Layout.fillWidth: true

        Segmented {
            id: variants

            objectName: "variants"
            sidePadding: header.air
            labels: header.session.variantLabels
            hints: header.session.variantHelp
            current: header.session.variant
            onChosen: index => header.session.variant = index
        }

        Slot {
            id: extra

            anchors.verticalCenter: parent.verticalCenter
            x: variants.width + Theme.gap
            component: header.controls
        }

        Segmented {
            id: modes

            objectName: "modes"
            anchors.right: parent.right
            sidePadding: header.air
            labels: header.incident ? [qsTr("Step"), qsTr("Slow motion"), qsTr("Full speed"), qsTr("Compare")] : [qsTr("Step"), qsTr("Slow motion"), qsTr("Full speed")]
            hints: [qsTr("Every thread is parked. You release one, for one transition."), qsTr("A timer releases the threads in a seeded random order."), qsTr("The threads are pinned and run free. Capture records a moment of it."), qsTr("Every variant runs at full speed, in turn, to show the gain next to its price.")]
            current: header.session.mode
            onChosen: index => header.session.mode = index
        }
    }
}
