import QtQuick
import Lockstep

// Gives its parent a tooltip, under the pointer or with the keyboard's focus.
Item {
    id: hint

    property string text: ""
    property bool focused: false
    property bool dismissed: false // until the pointer leaves
    readonly property bool wanted: (hover.hovered && !dismissed || focused) && text !== "" && visible

    function offer(): void {
        const tip = Theme.toolTip;
        if (tip && wanted) {
            if (tip.parent !== hint)
                tip.hide(); // so that it waits again
            tip.parent = hint;
            tip.show(text);
        } else if (tip && tip.parent === hint) {
            tip.hide();
        }
    }

    anchors.fill: parent
    onWantedChanged: offer()
    onTextChanged: offer()

    HoverHandler {
        id: hover

        onHoveredChanged: hint.dismissed = false
    }
}
