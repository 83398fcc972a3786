pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Lockstep

// Qt's ComboBox over a list of labels. The owner sets `current` in answer to `activated`.
T.ComboBox {
    id: control

    property int current: 0
    property list<string> notes
    property string hint: ""
    readonly property bool ringed: activeFocus && !popup.visible

    function isReturn(key: int): bool {
        return key === Qt.Key_Return || key === Qt.Key_Enter;
    }

    // Whether Qt's ComboBox does anything with that key while its list is open.
    function steersList(key: int): bool {
        return Array.of(Qt.Key_Up, Qt.Key_Down, Qt.Key_Home, Qt.Key_End, Qt.Key_Space, Qt.Key_Escape, Qt.Key_Tab, Qt.Key_Backtab).includes(key);
    }

    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: 30
    leftPadding: Theme.gap
    rightPadding: Theme.sectionGap
    currentIndex: current
    enabled: count > 0
    opacity: enabled ? 1 : 0.4
    focusPolicy: Qt.TabFocus
    hoverEnabled: true
    Accessible.name: displayText
    Accessible.description: hint
    onModelChanged: currentIndex = Qt.binding(() => current) // Qt has gone back to the first

    // Return opens it, as it presses any button. Qt chooses when the key comes up, so it opens then too.
    // While the list is open, no key reaches the page behind it.
    Keys.onShortcutOverride: event => event.accepted = popup.visible
    Keys.onPressed: event => event.accepted = isReturn(event.key) || (popup.visible && !steersList(event.key))
    Keys.onReleased: event => {
        event.accepted = isReturn(event.key) && !popup.visible;
        if (event.accepted)
            popup.open();
    }

    contentItem: Words {
        text: control.displayText
        font.pixelSize: Theme.controlFont
        font.weight: Font.Medium
        verticalAlignment: Text.AlignVCenter
        elide: Text.ElideRight
    }

    indicator: Note {
        x: control.width - width - Theme.gap
        y: Math.round((control.height - height) / 2)
        text: "▼"
        font.pixelSize: Theme.leastFont
    }

    background: Box {
        radius: 7
        color: control.hovered ? Theme.well : Theme.card
        outline: Theme.line
    }

    delegate: ThemedMenuItem {
        required property int index
        required property string modelData

        width: control.popup.availableWidth
        text: modelData
        note: control.notes[index] ?? ""
        highlighted: index === control.highlightedIndex
    }

    popup: Flyout {
        property real floor: 0 // the foot of the window

        // It moves up to fit. Qt would flip it over the box, and to the wrong place when zoomed.
        y: Math.min(control.height + Theme.labelGap, floor - height)
        width: control.notes.length > 0 ? 440 : Math.max(200, control.width)
        padding: Theme.labelGap
        focus: false
        onAboutToShow: floor = control.mapFromItem(null, 0, parent.Window.height - margins - 1).y
        onOpened: {
            control.forceActiveFocus(); // it reads the keys for its list, and a click gives it no focus
            closePolicy = T.Popup.CloseOnEscape | T.Popup.CloseOnPressOutside; // on the box itself too
        }

        contentItem: MenuList {
            model: control.delegateModel
            currentIndex: control.highlightedIndex
        }
    }

    FocusRing {
        visible: control.ringed
    }

    Hint {
        text: control.popup.visible ? "" : control.hint
        focused: control.ringed
    }
}
