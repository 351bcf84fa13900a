"""Familiar forms of English given names, less those that are mostly names of their own: *Polly*, *Nancy*."""

_FAMILIES = """
    abigail abby |albert al bert bertie |alexander alec alex sandy |alexandra alex sasha
    |alfred alf alfie |amanda mandy |amelia emmy milly
    |andrew andy drew |anne ann annie nan |anthony tony
    |arthur art artie |barbara barb babs |benjamin ben benny |catherine cathy kate katie kitty kit
    |katherine kathy kate katie kitty kit |charles charlie charley chuck |charlotte lottie
    |christine chris tina |christopher chris kit |daniel dan danny |david dave davy |deborah deb debbie
    |donald don |dorothy dora dot dolly |edward ed eddie ned ted teddy |eleanor ellie nell nora
    |elizabeth eliza lizzy lizzie liz beth bess bessie betsy betty libby |ellen nell nelly
    |emily em emmy |frances fanny fran |francis frank |frederick fred freddie freddy |george georgie
    |gerald gerry jerry |gertrude gertie trudy
    |gregory greg |harriet hattie |henrietta hetty etta |helen nell nelly nellie
    |henry harry hal hank |huckleberry huck
    |isabella bella isabel izzy |jacob jake |james jim jimmy jamie jem |jennifer jen jenny
    |jessica jess jessie |john jack johnny |jonathan jon |joseph joe joey |josephine jo josie
    |joshua josh |judith judy |kenneth ken kenny |laurence larry laurie |lawrence larry laurie
    |leonard len lenny |louisa lou |margaret maggie meg peggy madge |martha patty mattie
    |matilda tilly |matthew matt |michael mike mick mickey |nathaniel nat nate
    |nicholas nick |oliver ollie |pamela pam |patricia pat patty trish |patrick pat paddy |peter pete
    |philip phil pip |raymond ray |rebecca becky |richard dick rick ricky richie
    |robert bob bobby rob robbie |ronald ron |samantha sam |samuel sam sammy |stephen steve
    |steven steve |susan sue susie |theodore ted teddy theo |thomas tom tommy |timothy tim
    |victoria vicky |virginia ginny |walter walt |william will willie bill billy
"""
_FULL_FORMS: dict[str, set[str]] = {}
for _full, *_familiar in map(str.split, _FAMILIES.split("|")):
    for _name in (_full, *_familiar):
        _FULL_FORMS.setdefault(_name, set()).add(_full)


def full_forms(name: str) -> set[str]:
    """The given names that a lower-case name is or may stand for."""
    return _FULL_FORMS.get(name) or {name}
