import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// A column that scrolls if it must, and keeps the keyboard's focus in view.
Flickable {
    id: scroller

    default property alias content: column.data
    property alias spacing: column.spacing
    readonly property Item focused: Window.activeFocusItem

    function holds(item: Item): bool {
        return item !== null && (item === column || holds(item.parent));
    }

    contentHeight: column.height + 2 * Theme.labelGap
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    activeFocusOnTab: contentHeight > height
    Keys.onDownPressed: contentY = Math.min(contentY + 40, Math.max(0, contentHeight - height))
    Keys.onUpPressed: contentY = Math.max(0, contentY - 40)
    onFocusedChanged: {
        if (!holds(focused))
            return;
        const top = focused.mapToItem(column, 0, 0).y;
        const least = top + focused.height + 40 - height;
        contentY = Math.max(0, Math.min(Math.max(contentY, least), top - 30, contentHeight - height));
    }

    ScrollBar.vertical: ScrollBar {
        readonly property bool exported: false

        policy: scroller.contentHeight > scroller.height ? ScrollBar.AlwaysOn : ScrollBar.AlwaysOff
        padding: 0

        contentItem: Box {
            implicitWidth: 5
            radius: 2
            color: scroller.activeFocus ? Theme.accent : Theme.line
        }
    }

    Column {
        id: column

        x: Theme.labelGap
        y: Theme.labelGap
        width: scroller.width - Theme.labelGap - Theme.inset
    }
}
