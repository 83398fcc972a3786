import QtQuick
import Lockstep

// A thread's pointer to a credential: filled if the count includes it, hollow if not.
Box {
    id: mark

    property string label
    property int hue: -1
    property bool counted: false

    width: Math.max(19, words.implicitWidth + 7)
    height: 15
    radius: 7
    color: counted ? Theme.threadColour(hue) : Theme.card
    outline: Qt.lighter(Theme.threadColour(hue), Theme.dark && !counted ? 1.4 : 1)
    outlineWidth: counted ? 1 : 2

    Words {
        id: words

        anchors.centerIn: parent
        text: mark.label
        color: mark.counted ? "white" : Theme.text
        font.pixelSize: Theme.crowdedFont
        font.weight: Font.Bold
    }
}
