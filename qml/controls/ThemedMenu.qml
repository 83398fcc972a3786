pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Lockstep

// Qt's Menu, made from a list of labels and opening under its parent like a Flyout. Call open().
T.Menu {
    id: control

    property list<string> labels
    property list<string> notes
    property int noteElision: Text.ElideRight

    signal chosen(int index)

    function highlight(index: int): void {
        currentIndex = (index + count) % count;
    }

    y: parent ? parent.height + Theme.labelGap : 0
    width: 340
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    padding: Theme.labelGap
    margins: Theme.itemGap
    modal: true
    dim: false
    scale: Theme.zoom
    transformOrigin: T.Popup.TopLeft
    onOpened: currentIndex = 0

    contentItem: MenuList {
        model: control.contentModel
        currentIndex: control.currentIndex
    }

    background: Card {
        outline: Theme.muted
    }

    FocusReturn {
        popup: control
    }

    Repeater {
        model: control.labels.length

        ThemedMenuItem {
            required property int index

            text: control.labels[index] ?? ""
            note: control.notes[index] ?? ""
            noteElision: control.noteElision
            onTriggered: {
                control.close(); // first, or it would take the focus back from a dialog that the choice opens
                control.chosen(index);
            }
            Keys.onDownPressed: control.highlight(index + 1)
            Keys.onTabPressed: control.highlight(index + 1)
            Keys.onUpPressed: control.highlight(index - 1)
            Keys.onBacktabPressed: control.highlight(index - 1)
        }
    }
}
