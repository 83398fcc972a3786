import QtQuick
import QtQuick.Templates as T
import Lockstep

// Gives the keyboard's focus back when a pop-up closes. Qt 6.4 would leave it on the window itself, where no
// key does anything.
Connections {
    required property T.Popup popup
    property Item before: null

    function onAboutToShow(): void {
        Theme.toolTip?.hide(); // it would stick out from behind
        // A window that is not active yet has no active item, but one of its children is next to be.
        // Window.contentItem is still null if the pop-up opens with the window.
        let top = popup.parent;
        while (top.parent)
            top = top.parent;
        const children = Array.from(top.children);
        before = popup.parent.Window.activeFocusItem ?? children.find(child => child.focus) ?? null;
    }

    function onClosed(): void {
        before?.forceActiveFocus();
    }

    target: popup
}
