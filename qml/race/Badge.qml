import QtQuick
import Lockstep

// An actor's colour and letter.
Box {
    id: badge

    required property int hue
    required property Stepper stepper
    property real size: 18

    implicitWidth: size
    implicitHeight: size
    radius: size / 2
    color: Theme.threadColour(hue)

    Words {
        anchors.centerIn: parent
        text: badge.stepper.letter(badge.hue)
        color: "white"
        font.pixelSize: Math.round(badge.size * (text.length > 1 ? 0.46 : 0.56))
        font.weight: Font.Bold
    }
}
