pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

Card {
    id: card

    required property Stepper stepper
    property real lanePitch: 21

    implicitHeight: 38 + Math.min(stepper.lanes, 6) * lanePitch + 4

    RowLayout {
        x: Theme.inset
        y: Theme.itemGap
        width: card.width - 2 * Theme.inset
        height: 26
        spacing: Theme.gap

        Words {
            readonly property bool exported: card.stepper.narration !== ""

            objectName: "narration"
            text: card.stepper.notice || lanes.pointedAt || card.stepper.narration || qsTr("You are the scheduler: choose who steps next. Click an earlier step to branch from it.")
            color: card.stepper.notice !== "" ? Theme.accent : lanes.pointedAt !== "" || card.stepper.narration === "" ? Theme.muted : Theme.text
            font.pixelSize: card.lanePitch > 24 ? Theme.headingFont : Theme.leadFont
            font.weight: Font.DemiBold
            fontSizeMode: Text.HorizontalFit
            minimumPixelSize: Theme.labelFont
            elide: Text.ElideRight
            Layout.fillWidth: true
            Accessible.role: Accessible.StaticText
            Accessible.name: text
        }

        Note {
            objectName: "position"
            text: card.stepper.length > card.stepper.position ? qsTr("Step %1 of %2").arg(card.stepper.position).arg(card.stepper.length) : qsTr("Step %1").arg(card.stepper.position)
        }

        ExportButton {
            subject: whole.stretches > 1 ? whole : card
            margin: whole.stretches > 1 ? Theme.inset : 0
            title: qsTr("Schedule")
            enabled: card.stepper.length > 0
            Layout.leftMargin: -Theme.labelGap
            Layout.rightMargin: -Theme.itemGap
            onClicked: {
                card.stepper.seek(card.stepper.position); // which pauses
                whole.unfold();
            }
        }
    }

    ScheduleLanes {
        id: lanes

        objectName: "lanes"
        anchors.fill: parent
        anchors.margins: Theme.gap
        anchors.topMargin: Theme.gutter + Theme.lineGap
        anchors.bottomMargin: Theme.groupGap
        ink: Theme.ink
        stepper: card.stepper
        Accessible.role: Accessible.Chart
        Accessible.name: qsTr("The schedule. Left and Right move through it.")
    }

    // For the picture of a schedule that does not fit: its stretches one under another, like staves.
    Column {
        id: whole

        readonly property int most: 12
        property int first: 0
        property int stretches: 0

        function unfold(): void {
            const all = Math.ceil(card.stepper.length / lanes.stepsInSight());
            first = Math.max(0, Math.ceil(card.stepper.position / lanes.stepsInSight()) - most);
            stretches = Math.min(all - first, most);
        }

        opacity: 0
        enabled: false
        spacing: Theme.sectionGap

        Repeater {
            model: whole.stretches

            ScheduleLanes {
                required property int index

                width: lanes.width
                height: Math.max(lanes.height, Math.min(card.stepper.lanes, 16) * card.lanePitch)
                ink: Theme.ink
                stepper: card.stepper
                stretch: whole.first + index
            }
        }
    }

    Connections {
        function onMoved(): void {
            whole.stretches = 0;
        }

        target: card.stepper
    }
}
