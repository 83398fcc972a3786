import QtQuick
import QtQuick.Templates as T
import Lockstep

// Gives the keyboard's focus back when a pop-up closes. Qt 6.4 would leave it on the window itself, where no
// key does anything.
Connections {
    required property T.Popup popup
    property Item before: null

    // A window that is not active yet has no active item. This is the one that is next to be.
    function outermostWithFocus(): Item {
        let top = popup.parent; // Window.contentItem is still null if the pop-up opens with the window
        while (top.parent)
            top = top.parent;
        const queue = Array.from(top.children);
        while (queue.length > 0 && !queue[0].focus)
            queue.push(...Array.from(queue.shift().children));
        return queue[0] ?? null;
    }

    function onAboutToShow(): void {
        Theme.toolTip?.hide(); // it would stick out from behind
        before = popup.parent.Window.activeFocusItem ?? outermostWithFocus();
    }

    function onClosed(): void {
        before?.forceActiveFocus();
    }

    target: popup
}
