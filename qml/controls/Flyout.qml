import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// A card that opens under its parent. Call open().
Popup {
    property Item focusedBefore: null

    y: parent ? parent.height + 4 : 0
    margins: Theme.itemGap
    modal: true
    dim: false
    focus: true
    // A pop-up lives in the window's overlay, outside what is zoomed.
    scale: Theme.zoom
    transformOrigin: Popup.TopLeft
    onAboutToShow: {
        Hints.target = null; // the button's tooltip would stick out from behind
        focusedBefore = parent.Window.activeFocusItem;
    }
    // Qt 6.4 would leave the focus on the window itself, where no key does anything.
    onClosed: focusedBefore?.forceActiveFocus()

    background: Card {
        outline: Theme.muted
    }
}
