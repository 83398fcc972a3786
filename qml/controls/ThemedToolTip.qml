import QtQuick
import QtQuick.Templates as T
import Lockstep

// The window's one tooltip, which each Hint borrows. The attached ToolTip would not do: it takes its text for
// markup, and ignores the zoom.
T.ToolTip {
    id: tip

    // Under its parent, or over it at the foot of the window. Qt's own flip goes astray on a scaled parent.
    function place(): void {
        const area = parent.mapToItem(null, 0, 0, parent.width, parent.height);
        const room = parent.Window.contentItem;
        const gap = Theme.itemGap * scale;
        const left = Math.max(gap, Math.min(area.x + (area.width - width * scale) / 2, room.width - width * scale - gap));
        const fitsBelow = area.bottom + height * scale + 2 * gap <= room.height;
        const corner = parent.mapFromItem(null, left, fitsBelow ? area.bottom + gap : area.top - height * scale - gap);
        x = corner.x;
        y = corner.y;
    }

    width: Math.min(Math.ceil(implicitContentWidth), 320) + leftPadding + rightPadding
    height: implicitContentHeight + topPadding + bottomPadding
    horizontalPadding: Theme.gap
    verticalPadding: Theme.itemGap
    delay: 450
    enabled: false
    closePolicy: T.Popup.NoAutoClose
    scale: Theme.zoom
    transformOrigin: T.Popup.TopLeft
    onAboutToShow: place()
    Component.onCompleted: {
        Theme.toolTip = tip;
        // Clicks go through it. Qt keeps back any that a pop-up contains, even if the pop-up is disabled.
        contentItem.parent.containmentMask = nowhere;
    }

    contentItem: Words {
        text: tip.text
        color: Theme.card
        font.pixelSize: Theme.controlFont
        wrapMode: Text.Wrap
    }

    background: Box {
        radius: 6
        color: Theme.text
    }

    Item {
        id: nowhere
    }
}
