import QtQuick
import QtQuick.Templates as T
import Lockstep

// Qt's Popup, as a card that opens under its parent. Call open().
//
// The themed controls are built on Qt's templates rather than on a style, since from Qt 6.8 a style may turn a
// pop-up into a native menu or a window of its own.
T.Popup {
    id: flyout

    readonly property FocusReturn focusReturn: FocusReturn {
        popup: flyout
    }

    y: parent ? parent.height + Theme.labelGap : 0
    implicitHeight: contentHeight + topPadding + bottomPadding
    margins: Theme.itemGap
    modal: true
    dim: false
    focus: true
    // A pop-up lives in the window's overlay, outside what is zoomed.
    scale: Theme.zoom
    transformOrigin: T.Popup.TopLeft

    background: Card {
        outline: Theme.muted
    }
}
