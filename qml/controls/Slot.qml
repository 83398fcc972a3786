import QtQuick

// Shows a component, sized to fill it. Loader cannot: in Qt 6.4 it refuses components from files with
// "pragma ComponentBehavior: Bound", which is what lets qmllint check them.
Item {
    id: slot

    property Component component: null
    property Item item: null
    property bool complete: false

    function rebuild(): void {
        if (item) {
            item.visible = false;
            item.destroy();
        }
        item = complete && component ? component.createObject(slot, {
                "anchors.fill": slot
            }) as Item : null;
    }

    implicitWidth: item ? item.implicitWidth : 0
    implicitHeight: item ? item.implicitHeight : 0
    onComponentChanged: rebuild()
    Component.onCompleted: {
        complete = true;
        rebuild();
    }
}
