import QtQuick
import Lockstep

// Gives its parent a tooltip, under the pointer or with the keyboard's focus.
Item {
    id: hint

    property string text: ""
    property bool focused: false
    property bool dismissed: false // until the pointer leaves
    readonly property bool wanted: (hover.hovered && !dismissed || focused) && text !== "" && visible

    function update(): void {
        if (wanted) {
            Hints.text = text;
            Hints.target = hint;
        } else if (Hints.target === hint) {
            Hints.target = null;
        }
    }

    anchors.fill: parent
    onWantedChanged: update()
    onTextChanged: update()

    HoverHandler {
        id: hover

        onHoveredChanged: hint.dismissed = false
    }
}
