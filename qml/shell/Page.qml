import QtQuick

// What the shell needs of a page. Each kind of page also declares a required property `session`, of its own
// subclass of PageSession, which the shell fills in.
Item {
    property bool panelOpen: true // the shell sets it, in answer to panelToggled, F9 and the window's width
    property real pace: 1 // steps a second, which Theme.move keeps up with
    property bool takesDrops: false // or else a dropped file goes to the editor
    property string footnote: "" // what is on show; said in place of a transport that heeds Theme.bare

    signal panelToggled

    // A key that neither the focused control nor the shell wanted. Returns whether the page used it.
    function press(key: int, modifiers: int): bool {
        return false;
    }

    // A clicker's Page Down (1) or Page Up (-1).
    function turn(direction: int): void {
    }
}
