import QtQuick
import QtQuick.Layouts
import Lockstep

Card {
    id: card

    required property Stepper stepper
    property real lanePitch: 21

    implicitHeight: 38 + Math.min(stepper.lanes, 6) * lanePitch + 4

    RowLayout {
        x: 12
        y: 6
        width: card.width - 24
        height: 26
        spacing: Theme.gap

        Words {
            objectName: "narration"
            text: card.stepper.notice || lanes.pointedAt || card.stepper.narration || "You are the scheduler: choose who steps next. Click an earlier step to branch from it."
            color: card.stepper.notice !== "" ? Theme.accent : lanes.pointedAt !== "" || card.stepper.narration === "" ? Theme.muted : Theme.text
            font.pixelSize: card.lanePitch > 24 ? 18 : 15
            font.weight: Font.DemiBold
            fontSizeMode: Text.HorizontalFit
            minimumPixelSize: 11
            elide: Text.ElideRight
            Layout.fillWidth: true
            Accessible.role: Accessible.StaticText
            Accessible.name: text
        }

        Note {
            objectName: "position"
            text: "Step " + card.stepper.position + (card.stepper.length > card.stepper.position ? " of " + card.stepper.length : "")
        }
    }

    ScheduleLanes {
        id: lanes

        objectName: "lanes"
        anchors.fill: parent
        anchors.margins: 10
        anchors.topMargin: 34
        anchors.bottomMargin: 8
        ink: Theme.ink
        stepper: card.stepper
        Accessible.role: Accessible.Chart
        Accessible.name: "The schedule. Left and Right move through it."
    }
}
